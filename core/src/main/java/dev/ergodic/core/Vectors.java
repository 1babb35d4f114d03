package dev.ergodic.core;

/** The vector arithmetic of inner loops, written so that the JIT compiler makes it fast. Sums run in a fixed order. */
public final class Vectors {
    private Vectors() {}

    /** Returns Σ a[i]·b[i], over the length of {@code a}. */
    public static double dot(double[] a, double[] b) {
        // The compiler may not reorder a sum, so independent partial sums stand in for SIMD.
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < a.length - 3; i += 4) {
            sum0 += a[i] * b[i];
            sum1 += a[i + 1] * b[i + 1];
            sum2 += a[i + 2] * b[i + 2];
            sum3 += a[i + 3] * b[i + 3];
        }
        for (; i < a.length; i++) {
            sum0 += a[i] * b[i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    /** Adds {@code factor}·{@code source} to {@code target}. */
    public static void addScaled(double[] target, double factor, double[] source) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * source[i];
        }
    }

    /** Adds Σ factors[k]·rows[k] to {@code target}. */
    public static void addCombination(double[] target, double[] factors, double[][] rows) {
        // Four rows in a pass, so that the target is loaded and stored a quarter as often.
        int k = 0;
        for (; k < rows.length - 3; k += 4) {
            double[] row0 = rows[k];
            double[] row1 = rows[k + 1];
            double[] row2 = rows[k + 2];
            double[] row3 = rows[k + 3];
            double factor0 = factors[k];
            double factor1 = factors[k + 1];
            double factor2 = factors[k + 2];
            double factor3 = factors[k + 3];
            for (int i = 0; i < target.length; i++) {
                target[i] += (factor0 * row0[i] + factor1 * row1[i]) + (factor2 * row2[i] + factor3 * row3[i]);
            }
        }
        for (; k < rows.length; k++) {
            addScaled(target, factors[k], rows[k]);
        }
    }

    /** Overwrites {@code target} with {@code source}. */
    public static void copy(double[] source, double[] target) {
        System.arraycopy(source, 0, target, 0, target.length);
    }

    /** Returns the index of the first NaN or infinite value, or −1 if there is none. */
    public static int firstNonFinite(double[] values) {
        for (int i = 0; i < values.length; i++) {
            if (!Double.isFinite(values[i])) {
                return i;
            }
        }
        return -1;
    }
}
