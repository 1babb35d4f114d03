package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The Pareto distribution. */
public final class Pareto extends Family {
    public static final Family FAMILY = new Pareto();

    private Pareto() {
        super("pareto", positive("minimum"), positive("shape"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[1].log().minus(x.log()).plus(logSurvival(x, a));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.between(a[0], Bounds.REAL.upper());
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return a[0] * Math.exp(Variates.exponential(random) / a[1]);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logSurvival(x, a).log1mExp();
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return a[1].times(a[0].log().minus(x.log()));
    }
}
