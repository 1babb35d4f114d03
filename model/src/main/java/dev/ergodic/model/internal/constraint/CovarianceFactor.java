package dev.ergodic.model.internal.constraint;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Cholesky;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Scatter;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Matrices with zeros above a positive diagonal. They may have more rows than columns, like factor loadings. */
public final class CovarianceFactor extends Constraint {
    public static final Constraint SET = new CovarianceFactor();

    private CovarianceFactor() {}

    /** Returns the flat indices of the elements at least {@code depth} below the diagonal, row after row. */
    static int[] triangle(Shape shape, int depth) {
        return IntStream.range(0, shape.size())
                .filter(i -> i / shape.columns() - i % shape.columns() >= depth)
                .toArray();
    }

    private static boolean isDiagonal(Shape shape, int element) {
        return element / shape.columns() == element % shape.columns();
    }

    @Override
    public Shape freeShape(Shape shape) {
        Require.that(
                shape.rank() == 2 && shape.rows() >= shape.columns(),
                "a Cholesky factor must be a matrix with no more columns than rows, not %s",
                shape);
        return Shape.vector(triangle(shape, 0).length);
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        int[] places = triangle(shape, 0);
        Expr diagonal = RowWise.constant(free.shape(), i -> isDiagonal(shape, places[i]) ? 1 : 0);
        Node elements = Expr.where(diagonal, free.exp(), free).node();
        return new Mapped(Expr.of(Node.of(new Scatter(places, shape), elements)), free.times(diagonal));
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        int[] places = triangle(shape, 0);
        Arrays.setAll(free, i -> isDiagonal(shape, places[i]) ? Math.log(value[places[i]]) : value[places[i]]);
        for (int i = 0; i < value.length; i++) {
            if (isConstant(shape, i) && value[i] != 0) {
                Arrays.fill(free, Double.NaN);
            }
        }
    }

    @Override
    public Expr contains(Expr value) {
        if (value.node().operation() instanceof Cholesky) {
            return Real.of(1);
        }
        Mat matrix = (Mat) value;
        int[] above = IntStream.range(0, matrix.shape().size())
                .filter(i -> isConstant(matrix.shape(), i))
                .toArray();
        return matrix.flatten()
                .at(above)
                .abs()
                .sum()
                .atMost(0)
                .times(RowWise.all(matrix.diagonal().greaterThan(0)));
    }

    @Override
    public boolean isConstant(Shape shape, int element) {
        return element / shape.columns() < element % shape.columns();
    }

    @Override
    public String toString() {
        return "lower triangular with a positive diagonal";
    }
}
