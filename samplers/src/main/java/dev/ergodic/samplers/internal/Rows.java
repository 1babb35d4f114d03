package dev.ergodic.samplers.internal;

import dev.ergodic.core.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Products of matrices that are held as rows, the form in which draws arrive and the JIT compiler vectorises. */
public final class Rows {
    private Rows() {}

    /** Returns A·B. */
    public static double[][] times(double[][] a, double[][] b) {
        double[][] product = new double[a.length][b[0].length];
        for (int i = 0; i < a.length; i++) {
            Vectors.addCombination(product[i], a[i], b);
        }
        return product;
    }

    /** Returns Aᵀ·B. */
    public static double[][] transposeTimes(double[][] a, double[][] b) {
        return times(transpose(a), b);
    }

    /** Returns A·Bᵀ. */
    public static double[][] timesTranspose(double[][] a, double[][] b) {
        return times(a, transpose(b));
    }

    /** Returns Aᵀ. */
    public static double[][] transpose(double[][] a) {
        double[][] transposed = new double[a[0].length][a.length];
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < transposed.length; j++) {
                transposed[j][i] = a[i][j];
            }
        }
        return transposed;
    }

    /** Returns an orthonormal basis of the rows' span, leaving out those that add nothing. Overwrites the rows. */
    public static double[][] orthonormalise(double[][] rows) {
        List<double[]> basis = new ArrayList<>();
        for (double[] row : rows) {
            double before = Vectors.dot(row, row);
            // One pass loses orthogonality when the row lies nearly in the span; a second restores it.
            for (int pass = 0; pass < 2; pass++) {
                for (double[] unit : basis) {
                    Vectors.addScaled(row, -Vectors.dot(unit, row), unit);
                }
            }
            double after = Vectors.dot(row, row);
            if (after > 1e-24 * before) {
                double[] unit = new double[row.length];
                Vectors.addScaled(unit, 1 / Math.sqrt(after), row);
                basis.add(unit);
            }
        }
        return basis.toArray(new double[0][]);
    }
}
