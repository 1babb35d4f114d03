package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A constant matrix, or its transpose, times a vector. Each column is an array of its own, as SIMD needs. A second
 * input, if there is one, lists the rows to use.
 */
public final class DataProduct extends Operation {
    /** Below this length, scaled sums of rows beat dot products of columns. */
    private static final int FEW_ROWS = 64;

    private final double[][] columns;
    private final int rows;
    private final boolean transposed;

    private DataProduct(double[][] columns, int rows, boolean transposed) {
        this.columns = columns;
        this.rows = rows;
        this.transposed = transposed;
    }

    /** Returns the product of the matrix with these columns, which are not copied, and {@code vector}. */
    public static Node of(double[][] columns, int rows, Node vector) {
        return Node.of(new DataProduct(columns, rows, false), vector);
    }

    /** Returns whether each element of {@code node} is one row of data times a vector. */
    public static boolean isByRow(Node node) {
        return node.operation() instanceof DataProduct product && !product.transposed && node.arity() == 1;
    }

    public double[][] columns() {
        return columns;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.vector(transposed ? columns.length : inputs.length == 1 ? rows : inputs[1].size());
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        if (in.length == 2) {
            evaluateRows(in[0], in[1], out);
        } else if (transposed) {
            for (int j = 0; j < out.length; j++) {
                out[j] = Vectors.dot(columns[j], in[0]);
            }
        } else {
            Loops.combine(columns, in[0], out);
        }
    }

    private void evaluateRows(double[] vector, double[] chosen, double[] out) {
        Arrays.fill(out, 0);
        for (int j = 0; j < columns.length; j++) {
            double[] column = columns[j];
            if (transposed) {
                double sum = 0;
                for (int i = 0; i < chosen.length; i++) {
                    sum += column[(int) chosen[i]] * vector[i];
                }
                out[j] = sum;
            } else {
                for (int i = 0; i < chosen.length; i++) {
                    out[i] += column[(int) chosen[i]] * vector[j];
                }
            }
        }
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (input == 1) {
            return null;
        }
        Node vector = Algebra.unscaled(adjoint);
        Operation transpose = new DataProduct(columns, rows, !transposed);
        Node product;
        if (node.arity() == 2) {
            product = Node.of(transpose, vector, node.input(1));
        } else if (!transposed && rows <= FEW_ROWS && 2 * columns.length > rows) {
            double[][] byRow = new double[rows][columns.length];
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < columns.length; j++) {
                    byRow[i][j] = columns[j][i];
                }
            }
            product = of(byRow, columns.length, vector);
        } else {
            product = Node.of(transpose, vector);
        }
        return Algebra.times(Algebra.factor(adjoint), product);
    }
}
