package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The Weibull distribution. */
public final class Weibull extends Family {
    public static final Family FAMILY = new Weibull();

    private Weibull() {
        super("weibull", positive("shape"), positive("scale"));
    }

    private static Expr logCumulativeHazard(Expr x, Expr[] a) {
        return a[0].times(x.log().minus(a[1].log()));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr logHazard = logCumulativeHazard(x, a);
        return a[0].log().minus(x.log()).plus(logHazard).minus(logHazard.exp());
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.POSITIVE;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return a[1] * Math.pow(Variates.exponential(random), 1 / a[0]);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logAnyEvent(logCumulativeHazard(x, a));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logCumulativeHazard(x, a).exp().negate();
    }
}
