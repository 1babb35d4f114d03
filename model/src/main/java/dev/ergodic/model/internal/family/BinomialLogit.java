package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import org.apache.commons.rng.UniformRandomProvider;

/** The number of successes in independent trials with given log odds. */
public final class BinomialLogit extends Family {
    public static final Family FAMILY = new BinomialLogit();

    private BinomialLogit() {
        super("binomialLogit", new Argument("trials", Bounds.COUNT), real("log odds"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return Binomial.logChoose(a[0], x).plus(x.times(a[1])).minus(a[0].times(a[1].softplus()));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.integers(Real.of(0), a[0]);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Binomial.FAMILY.draw(random, a[0], 1 / (1 + Math.exp(-a[1])));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logUpperBeta(a[1], x.plus(1), a[0].minus(x));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return x.node().is(0) ? Tails.logAnySuccess(a[0], a[1]) : Tails.logLowerBeta(a[1], x.plus(1), a[0].minus(x));
    }
}
