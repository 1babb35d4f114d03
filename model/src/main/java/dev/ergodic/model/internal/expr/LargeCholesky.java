package dev.ergodic.model.internal.expr;

import java.util.Arrays;

/** The kernels of {@link Cholesky} for matrices whose columns are long enough for SIMD. */
final class LargeCholesky {
    static final int SMALLEST_ORDER = 28;

    private LargeCholesky() {}

    /** Goes column by column. A column is divided by its root only on the way out, so the next need not wait for that. */
    static final class Factoring extends Instruction {
        private final double[][] columns;
        private final double[] inversePivots;
        private final double[] weights;

        Factoring(Operation operation, double[][] in, double[] out, int order) {
            super(operation, in, out);
            columns = new double[order][order];
            inversePivots = new double[order];
            weights = new double[order];
        }

        @Override
        public void run() {
            if (!Cholesky.isSymmetric(in[0], columns.length) || !factor(in[0], columns.length)) {
                Arrays.fill(out, Double.NaN);
            }
        }

        private boolean factor(double[] a, int n) {
            for (int j = 0; j < n; j++) {
                double[] column = columns[j];
                for (int i = j; i < n; i++) {
                    column[i] = a[i * n + j];
                }
                for (int k = 0; k < j; k++) {
                    weights[k] = -columns[k][j] * inversePivots[k];
                }
                Matrices.addRows(columns, weights, 0, j, column, j, n);
                if (!(column[j] >= Double.MIN_NORMAL)) {
                    return false;
                }
                inversePivots[j] = 1 / column[j];
                double root = Math.sqrt(column[j]);
                double inverse = 1 / root;
                out[j * n + j] = root;
                for (int i = j + 1; i < n; i++) {
                    out[i * n + j] = column[i] * inverse;
                    out[j * n + i] = 0;
                }
            }
            return true;
        }
    }

    /** Undoes the columns from the last. Each takes one product with the symmetric adjoint of the block after it. */
    static final class Unfactoring extends Instruction {
        /** The adjoint of the lower triangle, mirrored, with its diagonal doubled and its last row first. */
        private final double[][] mirrored;

        private final double[] weights;

        Unfactoring(Operation operation, double[][] in, double[] out, int order) {
            super(operation, in, out);
            mirrored = new double[order][order];
            weights = new double[order];
        }

        @Override
        public void run() {
            double[] l = in[0];
            double[] adjoint = in[1];
            int n = weights.length;
            for (int j = n - 1; j >= 0; j--) {
                double[] row = mirrored[n - 1 - j];
                for (int i = j + 1; i < n; i++) {
                    row[i] = adjoint[i * n + j];
                    weights[n - 1 - i] = -l[i * n + j];
                }
                Matrices.addRows(mirrored, weights, 0, n - 1 - j, row, j + 1, n);
                double inverse = 1 / l[j * n + j];
                double pivot = adjoint[j * n + j];
                for (int i = j + 1; i < n; i++) {
                    double share = row[i] * inverse;
                    pivot += share * weights[n - 1 - i];
                    row[i] = share;
                    mirrored[n - 1 - i][j] = share;
                    out[i * n + j] = share;
                    out[j * n + i] = 0;
                }
                row[j] = pivot * inverse;
                out[j * n + j] = row[j] / 2;
            }
        }
    }
}
