package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The exponential distribution. */
public final class Exponential extends Family {
    public static final Family FAMILY = new Exponential();

    private Exponential() {
        super("exponential", positive("rate"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[0].log().minus(a[0].times(x));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.NON_NEGATIVE;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Variates.exponential(random) / a[0];
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logSurvival(x, a).log1mExp();
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return a[0].times(x).negate();
    }
}
