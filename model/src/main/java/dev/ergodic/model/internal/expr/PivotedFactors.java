package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The decomposition PA = LU, with partial pivoting. It is a node of its own, so that all solutions, determinants and
 * derivatives of one matrix share it. Those take their derivatives by A itself, so it needs none.
 *
 * <p>It holds L, then Uᵀ, then the row of A behind each row of PA, then log |det A| and the sign of det A.
 */
final class PivotedFactors extends Operation {
    private static final PivotedFactors OPERATION = new PivotedFactors();

    private PivotedFactors() {}

    /** Returns L, Uᵀ and the order of the rows, for a square matrix. */
    static Node[] triangles(Node matrix) {
        Node all = Node.of(OPERATION, matrix);
        return new Node[] {
            Gather.range(all, 0, matrix.shape()),
            Gather.range(all, matrix.size(), matrix.shape()),
            Gather.range(all, 2 * matrix.size(), Shape.vector(matrix.shape().rows()))
        };
    }

    /** Returns log |det A| and the sign of det A, for a square matrix. */
    static Node determinant(Node matrix) {
        Node all = Node.of(OPERATION, matrix);
        return Gather.range(all, all.size() - 2, Shape.vector(2));
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.vector(
                Math.toIntExact(2L * inputs[0].size() + inputs[0].shape().rows() + 2));
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Factoring(in, out, node.input(0).shape().rows());
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        return null;
    }

    /**
     * Crout's order, in which each column of L and each row of U is a weighted sum of the earlier ones, as SIMD needs.
     * EJML's one LU decomposition goes by dot products, and takes several times as long.
     */
    private static final class Factoring extends Instruction {
        private final double[][] columns;
        private final double[][] rows;
        private final double[] weights;
        private final int[] order;

        Factoring(double[][] in, double[] out, int n) {
            super(OPERATION, in, out);
            columns = new double[n][n];
            rows = new double[n][n];
            weights = new double[n];
            order = new int[n];
        }

        @Override
        public void run() {
            int n = order.length;
            for (int i = 0; i < n; i++) {
                order[i] = i;
            }
            double log = 0;
            double sign = 1;
            for (int j = 0; j < n; j++) {
                int largest = findColumn(j, n);
                if (largest != j) {
                    exchange(j, largest);
                    sign = -sign;
                }
                double pivot = columns[j][j];
                log += Math.log(Math.abs(pivot));
                sign *= Math.signum(pivot);
                // Below a pivot of zero there are only zeros.
                for (int i = j + 1; i < n && pivot != 0; i++) {
                    columns[j][i] /= pivot;
                }
                columns[j][j] = 1;
                findRow(j, n);
                rows[j][j] = pivot;
            }
            store(n);
            out[out.length - 2] = log;
            out[out.length - 1] = sign;
        }

        /** Computes column j of L times its pivot, and returns the row of its largest element. */
        private int findColumn(int j, int n) {
            double[] column = columns[j];
            for (int i = j; i < n; i++) {
                column[i] = in[0][order[i] * n + j];
            }
            for (int k = 0; k < j; k++) {
                weights[k] = -rows[k][j];
            }
            Matrices.addRows(columns, weights, 0, j, column, j, n);
            int largest = j;
            for (int i = j + 1; i < n; i++) {
                largest = Math.abs(column[i]) > Math.abs(column[largest]) ? i : largest;
            }
            return largest;
        }

        private void exchange(int j, int other) {
            for (int k = 0; k <= j; k++) {
                double value = columns[k][j];
                columns[k][j] = columns[k][other];
                columns[k][other] = value;
            }
            int row = order[j];
            order[j] = order[other];
            order[other] = row;
        }

        /** Computes row j of U, after its diagonal. */
        private void findRow(int j, int n) {
            System.arraycopy(in[0], order[j] * n + j, rows[j], j, n - j);
            for (int k = 0; k < j; k++) {
                weights[k] = -columns[k][j];
            }
            Matrices.addRows(rows, weights, 0, j, rows[j], j + 1, n);
        }

        private void store(int n) {
            Arrays.fill(out, 0);
            for (int i = 0; i < n; i++) {
                for (int j = 0; j <= i; j++) {
                    out[i * n + j] = columns[j][i];
                    out[(n + i) * n + j] = rows[j][i];
                }
                out[2 * n * n + i] = order[i];
            }
        }
    }
}
