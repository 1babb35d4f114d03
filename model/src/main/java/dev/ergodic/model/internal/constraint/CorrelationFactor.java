package dev.ergodic.model.internal.constraint;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Scatter;
import java.util.Arrays;

/**
 * Cholesky factors of correlation matrices: lower triangular, with rows of length one. Each coordinate sets a partial
 * correlation (Lewandowski, Kurowicka and Joe 2009).
 */
public final class CorrelationFactor extends Constraint {
    public static final Constraint SET = new CorrelationFactor();

    private CorrelationFactor() {}

    /** Partial correlations shrink with the order, so that coordinates near 1 give a well-conditioned matrix. */
    private static double unit(int order) {
        return 1 / Math.sqrt(Math.max(1, order - 1));
    }

    @Override
    public Shape freeShape(Shape shape) {
        Require.that(
                shape.rank() == 2 && shape.rows() == shape.columns(),
                "a correlation matrix and its factor must be square matrices, not %s",
                shape);
        return Shape.vector(CovarianceFactor.triangle(shape, 1).length);
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        int n = shape.rows();
        int[] places = CovarianceFactor.triangle(shape, 1);
        Expr angles = free.times(unit(n));
        Expr logSech = angles.negate().minus(angles.times(-2).softplus()).plus(Math.log(2));
        Expr partial = Expr.of(Node.of(new Scatter(places, shape), angles.tanh().node()));
        // Each element leaves the rest of its row a share of the length: sech = √(1 − tanh²).
        int[] next = Arrays.stream(places).map(i -> i + 1).toArray();
        Expr logRoom = RowWise.cumulativeSums(Expr.of(Node.of(new Scatter(next, shape), logSech.node())));
        Expr powers = RowWise.constant(free.shape(), i -> 1 + Math.floorDiv(places[i], n) - places[i] % n);
        return new Mapped(
                partial.plus(Mat.identity(n)).times(logRoom.exp()),
                logSech.times(powers).plus(Math.log(unit(n))));
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        int n = shape.rows();
        boolean valid = true;
        for (int i = 0; i < n; i++) {
            double rest = value[i * n + i];
            valid &= rest >= 0;
            for (int j = i - 1; j >= 0; j--) {
                double element = value[i * n + j];
                double length = Math.hypot(element, rest);
                double angle = Math.log((length + Math.abs(element)) / rest);
                free[i * (i - 1) / 2 + j] = Math.copySign(angle, element) / unit(n);
                valid &= value[j * n + i] == 0;
                rest = length;
            }
            valid &= Math.abs(rest - 1) <= RowWise.TOLERANCE;
        }
        if (!valid) {
            Arrays.fill(free, Double.NaN);
        }
    }

    @Override
    public Expr contains(Expr value) {
        Expr lengths = RowWise.sums(value.square());
        return CovarianceFactor.SET
                .contains(value)
                .times(RowWise.all(lengths.minus(1).abs().atMost(RowWise.TOLERANCE)));
    }

    @Override
    public boolean isConstant(Shape shape, int element) {
        return element == 0 || CovarianceFactor.SET.isConstant(shape, element);
    }

    @Override
    public String toString() {
        return "the Cholesky factor of a correlation matrix";
    }
}
