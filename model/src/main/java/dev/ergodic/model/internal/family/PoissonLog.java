package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The Poisson distribution, by the logarithm of its rate. */
public final class PoissonLog extends Family {
    public static final Family FAMILY = new PoissonLog();

    private PoissonLog() {
        super("poissonLog", real("log rate"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return x.times(a[0]).minus(a[0].exp()).minus(x.plus(1).logGamma());
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.COUNT;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Poisson.FAMILY.draw(random, Math.exp(a[0]));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logUpperGamma(a[0], x.plus(1));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return x.node().is(0) ? Tails.logAnyEvent(a[0]) : Tails.logLowerGamma(a[0], x.plus(1));
    }
}
