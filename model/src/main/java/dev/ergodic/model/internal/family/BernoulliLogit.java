package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import org.apache.commons.rng.UniformRandomProvider;

/** One trial with given log odds of success. */
public final class BernoulliLogit extends Family {
    public static final Family FAMILY = new BernoulliLogit();

    private BernoulliLogit() {
        super("bernoulliLogit", real("log odds"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return x.times(-2).plus(1).times(a[0]).softplus().negate();
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.BINARY;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Bernoulli.FAMILY.draw(random, 1 / (1 + Math.exp(-a[0])));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logDensity(Real.of(0), a);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logDensity(Real.of(1), a);
    }
}
