package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;

/** The gamma distribution, by shape and rate. */
public final class Gamma extends Family {
    public static final Family FAMILY = new Gamma();

    private Gamma() {
        super("gamma", positive("shape"), positive("rate"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[0].times(a[1].log())
                .minus(a[0].logGamma())
                .plus(a[0].minus(1).times(x.log()))
                .minus(a[1].times(x));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.POSITIVE;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return AhrensDieterMarsagliaTsangGammaSampler.of(random, a[0], 1).sample() / a[1];
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logLowerGamma(x.log().plus(a[1].log()), a[0]);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return Tails.logUpperGamma(x.log().plus(a[1].log()), a[0]);
    }
}
