package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ChengBetaSampler;

/** The beta distribution. */
public final class Beta extends Family implements IntervalMass {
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

    /** Mirrors an interval that starts above the mean into the lower tail. */
    @Override
    public Expr logMassBetween(Expr from, Expr to, Expr... a) {
        Expr mirrored = from.times(a[0].plus(a[1])).greaterThan(a[0]);
        Expr first = Expr.where(mirrored, a[1], a[0]);
        Expr second = Expr.where(mirrored, a[0], a[1]);
        Expr outer = Tails.logLowerBeta(Expr.where(mirrored, from.logit().negate(), to.logit()), first, second);
        Expr inner = Tails.logLowerBeta(Expr.where(mirrored, to.logit().negate(), from.logit()), first, second);
        // The choice also silences the slopes at an end on the edge of the support.
        return Expr.where(inner.lessThan(outer), outer.plus(inner.minus(outer).log1mExp()), Bounds.REAL.lower());
    }
}
