package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;

/** The beta distribution. */
public final class Beta extends Family {
    public static final Family FAMILY = new Beta();

    private Beta() {
        super("beta", positive("alpha"), positive("beta"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[0].plus(a[1])
                .logGamma()
                .minus(a[0].logGamma())
                .minus(a[1].logGamma())
                .plus(a[0].minus(1).times(x.log()))
                .plus(a[1].minus(1).times(x.negate().log1p()));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.FRACTION;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return ChengBetaSampler.of(random, a[0], a[1]).sample();
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logLowerBeta(x.logit(), a[0], a[1]);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return Tails.logUpperBeta(x.logit(), a[0], a[1]);
    }
}
