package dev.ergodic.model.internal.rewrite;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the sum of squares of A·θ + c, for constant A and c, by that of a triangular factor of [A c], whose cost does
 * not depend on the number of rows.
 *
 * <p>The factor comes from modified Gram–Schmidt, which is backward stable (Björck and Paige, 1992) and centres the
 * columns as it goes. Raw sums of squares would lose all accuracy on data far from zero.
 */
final class LeastSquares {
    private static final int MAX_COLUMNS = 500;
    private static final int MAX_VISITS = 2000;

    private final int rows;
    private final List<Node> coefficients = new ArrayList<>();
    private final List<double[]> columns = new ArrayList<>();
    private Node offset = Node.ZERO;
    private int visits;

    private LeastSquares(int rows) {
        this.rows = rows;
    }

    /** Returns the sum of squares of {@code residuals}, or null if they are not linear in few unknowns. */
    static @Nullable Node reduce(Node residuals) {
        LeastSquares linear = new LeastSquares(residuals.size());
        return linear.collect(residuals, Node.ONE, Node.ONE, 0) ? linear.factorise() : null;
    }

    /** Adds scalar·weights·node, for constant weights, and returns whether it is linear. */
    private boolean collect(Node node, Node scalar, Node weights, int depth) {
        if (depth > 200 || ++visits > MAX_VISITS) {
            return false;
        }
        if (node.isConstant() && scalar.isConstant()) {
            offset = Algebra.plus(offset, Algebra.times(Algebra.times(scalar, weights), node));
            return true;
        }
        if (node.isConstant() || node.isScalar()) {
            coefficients.add(node.isConstant() ? scalar : Algebra.times(scalar, node));
            return addColumn(node.isConstant() ? Algebra.times(weights, node) : weights);
        }
        if (Algebra.isAdditive(node)) {
            Node signed = node.operation() == Arithmetic.ADD ? weights : Algebra.negate(weights);
            return collect(node.input(0), scalar, weights, depth + 1)
                    && collect(node.input(1), scalar, signed, depth + 1);
        }
        for (int side = 0; side < 2 && node.operation() == Arithmetic.MULTIPLY; side++) {
            Node factor = node.input(side);
            if (factor.isConstant()) {
                return collect(node.input(1 - side), scalar, Algebra.times(weights, factor), depth + 1);
            }
            if (factor.isScalar()) {
                return collect(node.input(1 - side), Algebra.times(scalar, factor), weights, depth + 1);
            }
        }
        if (!DataProduct.isByRow(node)) {
            return false;
        }
        coefficients.add(Algebra.times(scalar, node.input(0)));
        for (double[] column : ((DataProduct) node.operation()).columns()) {
            if (!addColumn(Algebra.times(weights, Node.constant(column)))) {
                return false;
            }
        }
        return true;
    }

    private boolean addColumn(Node constant) {
        columns.add(copyOf(constant));
        return columns.size() <= Math.min(MAX_COLUMNS, rows / 3);
    }

    private double[] copyOf(Node constant) {
        return Algebra.broadcast(constant, Shape.vector(rows)).values().clone();
    }

    private @Nullable Node factorise() {
        int count = columns.size();
        columns.add(copyOf(offset));
        double[][] factor = new double[count + 1][count];
        for (int k = 0; k < count; k++) {
            double[] pivot = columns.get(k);
            double squares = Vectors.dot(pivot, pivot);
            if (!Double.isFinite(squares)) {
                return null;
            }
            factor[k][k] = Math.sqrt(squares);
            for (int j = k + 1; j <= count && squares > 0; j++) {
                double projection = Vectors.dot(pivot, columns.get(j)) / squares;
                Vectors.addScaled(columns.get(j), -projection, pivot);
                factor[j][k] = projection * factor[k][k];
            }
        }
        double unexplained = Vectors.dot(columns.get(count), columns.get(count));
        Node theta = Concat.vector(coefficients.toArray(new Node[0]));
        Node reduced =
                Algebra.plus(DataProduct.of(Arrays.copyOf(factor, count), count, theta), Node.constant(factor[count]));
        return Algebra.plus(Algebra.sum(Algebra.square(reduced)), Node.constant(unexplained));
    }
}
