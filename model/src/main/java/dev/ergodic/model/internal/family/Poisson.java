package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The Poisson distribution. */
public final class Poisson extends Family {
    public static final Family FAMILY = new Poisson();

    private Poisson() {
        super("poisson", new Argument("rate", Bounds.NON_NEGATIVE));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return timesOrZero(x, a[0].log()).minus(a[0]).minus(x.plus(1).logGamma());
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.COUNT;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return CountDraws.poisson(random, a[0]);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return PoissonLog.FAMILY.logCdf(x, a[0].log());
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return PoissonLog.FAMILY.logSurvival(x, a[0].log());
    }
}
