package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The distribution whose logarithm is normal. */
public final class LogNormal extends Family {
    public static final Family FAMILY = new LogNormal();

    private LogNormal() {
        super("logNormal", real("mu"), positive("sigma"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return Normal.FAMILY.logDensity(x.log(), a).minus(x.log());
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.POSITIVE;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Math.exp(Normal.FAMILY.draw(random, a));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Normal.FAMILY.logCdf(x.log(), a);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return Normal.FAMILY.logSurvival(x.log(), a);
    }
}
