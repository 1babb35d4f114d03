package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The uniform distribution on an interval. */
public final class Uniform extends Family {
    public static final Family FAMILY = new Uniform();

    private Uniform() {
        super("uniform", real("lower bound"), real("upper bound"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[1].minus(a[0]).log().negate();
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.between(a[0], a[1]);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return a[0] + (a[1] - a[0]) * random.nextDouble();
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return x.minus(a[0]).div(a[1].minus(a[0])).log();
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return a[1].minus(x).div(a[1].minus(a[0])).log();
    }
}
