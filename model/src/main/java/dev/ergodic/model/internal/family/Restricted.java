package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.constraint.ZeroSum;
import dev.ergodic.model.internal.expr.Node;
import java.util.Arrays;
import java.util.List;

/** The density of another family, on the values that meet a constraint. Its normalising constant is unknown. */
public final class Restricted extends Derived {
    private final Constraint constraint;

    private Restricted(Family base, Constraint constraint) {
        super("restricted " + base.name(), base, constraint, List.of());
        this.constraint = constraint;
    }

    public static Distribution of(Distribution source, Constraint constraint) {
        Require.that(
                range(source, "restricted").isContinuous(), "%s is not continuous, so it cannot be restricted", source);
        return new Restricted(source.family(), constraint).from(source, List.of());
    }

    public static Distribution sumToZero(Distribution source) {
        List<Expr> a = source.arguments();
        if (source.family().equals(Normal.FAMILY) && a.stream().allMatch(Real.class::isInstance)) {
            return ZeroSumNormal.FAMILY.of(a.get(1));
        }
        Require.that(
                a.stream().allMatch(argument -> argument.node().isConstant()),
                "the normalising constant of a zero-sum %s is unknown, so its arguments cannot depend on parameters:"
                        + " give it a scale of 1, and multiply the vector by the unknown scale",
                source);
        return of(source, ZeroSum.SET);
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public boolean isProper() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        constraint.freeShape(shape);
        base.checkShape(shape, a);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Shape shape = x.shape();
        double[] varies = new double[shape.size()];
        Arrays.setAll(varies, i -> constraint.isConstant(shape, i) ? 0 : 1);
        Expr density =
                timesOrZero(Expr.of(Node.constant(shape, varies)), source(a).logDensity(x));
        return constraint.contains(x) instanceof Vec ? RowWise.sums(density) : density.sum();
    }

    @Override
    public Constraint support(Expr... a) {
        return constraint;
    }
}
