package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.Increasing;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.expr.Algebra;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Another family on increasing vectors alone. If the elements are independent and alike, it is the law of their order
 * statistics; otherwise its normalising constant is unknown.
 */
public final class Ordered extends Derived {
    private final boolean exchangeable;

    private Ordered(Family base, boolean exchangeable) {
        super("ordered " + base.name(), base, exchangeable, List.of());
        this.exchangeable = exchangeable;
    }

    public static Distribution of(Distribution source) {
        Require.that(
                source.support() instanceof Bounds bounds && bounds.isContinuous(),
                "%s cannot be ordered: that needs real values with no other constraint than bounds",
                source);
        boolean exchangeable = source.family().isUnivariate();
        for (Expr argument : source.arguments()) {
            exchangeable &= argument.shape().isScalar();
        }
        return new Ordered(source.family(), exchangeable).from(source, List.of());
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public boolean isProper() {
        return exchangeable && base.isProper();
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        RowWise.requireVectors(shape, name());
        base.checkShape(shape, a);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr density = base.logDensity(x, a);
        if (!base.isUnivariate()) {
            return density;
        }
        Expr total = RowWise.sums(Expr.of(Algebra.broadcast(density.node(), x.shape())));
        return isProper() ? total.plus(Real.of(RowWise.width(x.shape()) + 1).logGamma()) : total;
    }

    @Override
    public Constraint support(Expr... a) {
        return new Increasing((Bounds) base.support(a));
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        if (!exchangeable) {
            throw new UnsupportedOperationException(name() + " has no random draws, since its elements differ in law");
        }
        base.drawAll(random, shape, a, out);
        int n = RowWise.width(shape);
        for (int from = 0; from < out.length; from += n) {
            Arrays.sort(out, from, from + n);
        }
    }
}
