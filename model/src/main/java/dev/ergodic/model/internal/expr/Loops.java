package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import java.util.Arrays;

/**
 * Loops that the JIT compiler turns into SIMD: one small method each, over arrays that are indexed alike. They are few,
 * so that they are compiled soon.
 */
public final class Loops {
    private static final int LONG = 160;

    private Loops() {}

    static void add(double[] a, double[] b, double[] out) {
        scaleAdd(1, a, b, out);
    }

    public static void subtract(double[] a, double[] b, double[] out) {
        scaleAdd(-1, b, a, out);
    }

    static void multiply(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] * b[i];
        }
    }

    static void divide(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] / b[i];
        }
    }

    static void divide(double s, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = s / b[i];
        }
    }

    static void scale(double s, double[] a, double[] out) {
        // Adding minus zero changes nothing, not even the sign of a zero.
        affine(s, a, -0.0, out);
    }

    static void affine(double s, double[] a, double t, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = s * a[i] + t;
        }
    }

    static void scaleAdd(double s, double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = s * a[i] + b[i];
        }
    }

    static void multiplyAdd(double[] a, double[] b, double[] c, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] * b[i] + c[i];
        }
    }

    static void sqrt(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.sqrt(a[i]);
        }
    }

    static void abs(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.abs(a[i]);
        }
    }

    static void sign(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.signum(a[i]);
        }
    }

    /** Either array may be a scalar. */
    public static void max(double[] a, double[] b, double[] out) {
        if (a.length == b.length) {
            for (int i = 0; i < out.length; i++) {
                out[i] = Math.max(a[i], b[i]);
            }
            return;
        }
        double[] vector = a.length == out.length ? a : b;
        double scalar = a.length == out.length ? b[0] : a[0];
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.max(vector[i], scalar);
        }
    }

    /** The numerator is 1 for positive x and exp(x) otherwise, written without a branch. */
    static void logistic(double[] x, double[] decay, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.max(decay[i], Math.min(1, x[i] * Double.MAX_VALUE)) / (1 + decay[i]);
        }
    }

    /** Like {@code System.arraycopy}, without its overhead for a scalar. */
    public static void copy(double[] source, int from, double[] target, int to, int length) {
        if (length == 1) {
            target[to] = source[from];
        } else {
            System.arraycopy(source, from, target, to, length);
        }
    }

    public static double sum(double[] a) {
        return sum(a, 0, a.length);
    }

    static double sum(double[] a, int from, int to) {
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            sum0 += a[i];
            sum1 += a[i + 1];
            sum2 += a[i + 2];
            sum3 += a[i + 3];
        }
        for (; i < to; i++) {
            sum0 += a[i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    /** Sets {@code out} to Σ weights[j]·columns[j]. */
    static void combine(double[][] columns, double[] weights, double[] out) {
        if (out.length < LONG) {
            Arrays.fill(out, 0);
            Vectors.addCombination(out, weights, columns);
            return;
        }
        int j = columns.length % 4;
        switch (j) {
            case 0 -> Arrays.fill(out, 0);
            case 1 -> scale(weights[0], columns[0], out);
            default -> setTwo(weights[0], columns[0], weights[1], columns[1], out);
        }
        if (j == 3) {
            scaleAdd(weights[2], columns[2], out, out);
        }
        Matrices.addRows(columns, weights, j, columns.length, out, 0, out.length);
    }

    private static void setTwo(double s, double[] a, double t, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = s * a[i] + t * b[i];
        }
    }
}
