package dev.ergodic.model.internal.constraint;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Cholesky;
import dev.ergodic.model.internal.expr.Node;
import java.util.Arrays;

/** Covariance or correlation matrices, as the product of a Cholesky factor and its transpose. */
public final class PositiveDefinite extends Constraint {
    public static final PositiveDefinite COVARIANCE = new PositiveDefinite(CovarianceFactor.SET, false);
    public static final PositiveDefinite CORRELATION = new PositiveDefinite(CorrelationFactor.SET, true);

    private final Constraint factors;
    private final boolean unitDiagonal;

    private PositiveDefinite(Constraint factors, boolean unitDiagonal) {
        this.factors = factors;
        this.unitDiagonal = unitDiagonal;
    }

    /** Returns the log determinant of the map from a factor to its matrix. */
    public Real logJacobian(Mat factor) {
        int n = factor.rows();
        Expr powers = RowWise.constant(Shape.vector(n), i -> unitDiagonal ? n - i - 1 : n - i);
        return factor.diagonal().log().times(powers).sum().plus(unitDiagonal ? 0 : n * Math.log(2));
    }

    @Override
    public Shape freeShape(Shape shape) {
        Require.that(shape.rank() == 2 && shape.rows() == shape.columns(), "%s must be square, not %s", this, shape);
        return factors.freeShape(shape);
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        Mapped mapped = factors.constrain(free, shape);
        Mat factor = (Mat) mapped.value();
        Mat identity = Mat.identity(shape.rows());
        return new Mapped(
                unitDiagonal ? Expr.where(identity, identity, factor.timesOwnTranspose()) : factor.timesOwnTranspose(),
                mapped.logJacobian().sum().plus(logJacobian(factor)));
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        try {
            factors.unconstrain(shape, Cholesky.of(Node.constant(shape, value)).values(), arguments, free);
        } catch (IllegalArgumentException notPositiveDefinite) {
            Arrays.fill(free, Double.NaN);
        }
    }

    @Override
    public Expr contains(Expr value) {
        try {
            Mat factor = ((Mat) value).cholesky();
            return factor.trace().greaterThan(0).times(factors.contains(factor));
        } catch (IllegalArgumentException notPositiveDefinite) {
            return Real.of(0);
        }
    }

    @Override
    public boolean isConstant(Shape shape, int element) {
        return unitDiagonal && element % (shape.columns() + 1) == 0;
    }

    @Override
    public String toString() {
        return "a positive definite " + (unitDiagonal ? "correlation" : "covariance") + " matrix";
    }
}
