package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.internal.expr.LogSkewNormalCdf;
import dev.ergodic.model.internal.expr.Node;
import org.apache.commons.rng.UniformRandomProvider;

/** The skew normal distribution (Azzalini 1985). */
public final class SkewNormal extends Family {
    public static final Family FAMILY = new SkewNormal();

    private SkewNormal() {
        super("skewNormal", real("location"), positive("scale"), real("shape"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr skew = a[2].times(x.minus(a[0]).div(a[1])).logNormalCdf();
        return Normal.FAMILY.logDensity(x, a[0], a[1]).plus(skew).plus(Math.log(2));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.REAL;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        double z = Variates.normal(random);
        return a[0] + a[1] * (Variates.normal(random) < a[2] * z ? z : -z);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Expr.of(
                Node.of(LogSkewNormalCdf.OPERATION, x.minus(a[0]).div(a[1]).node(), a[2].node()));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logCdf(a[0], x, a[1], a[2].negate());
    }
}
