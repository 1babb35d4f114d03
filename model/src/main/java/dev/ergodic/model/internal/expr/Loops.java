package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import java.util.Arrays;

/** Loops that the JIT compiler turns into SIMD: one small method each, over arrays that are indexed alike. */
public final class Loops {
    private static final double LOG2_E = 1.4426950408889634;
    private static final double LN2_HIGH = 0.6931471803691238;
    private static final double LN2_LOW = 1.9082149292705877e-10;
    /** Adding this rounds to an integer, which then sits in the low bits. */
    private static final double ROUNDER = 0x1.8p52;

    private static final int SHORT = 16;

    private Loops() {}

    static void add(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] + b[i];
        }
    }

    static void subtract(double[] a, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = a[i] - b[i];
        }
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
        for (int i = 0; i < out.length; i++) {
            out[i] = s * a[i];
        }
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

    static void log(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.log(a[i]);
        }
    }

    static void negativeAbs(double[] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = -Math.abs(a[i]);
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
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        int i = 0;
        for (; i < a.length - 3; i += 4) {
            sum0 += a[i];
            sum1 += a[i + 1];
            sum2 += a[i + 2];
            sum3 += a[i + 3];
        }
        for (; i < a.length; i++) {
            sum0 += a[i];
        }
        return (sum0 + sum1) + (sum2 + sum3);
    }

    /** Sets {@code out} to Σ weights[j]·columns[j], two columns to a pass. */
    static void combine(double[][] columns, double[] weights, double[] out) {
        Arrays.fill(out, 0);
        int j = 0;
        for (; j < columns.length - 3; j += 4) {
            addTwo(weights[j], columns[j], weights[j + 1], columns[j + 1], out);
            addTwo(weights[j + 2], columns[j + 2], weights[j + 3], columns[j + 3], out);
        }
        for (; j < columns.length; j++) {
            Vectors.addScaled(out, weights[j], columns[j]);
        }
    }

    private static void addTwo(double s, double[] a, double t, double[] b, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += s * a[i] + t * b[i];
        }
    }

    /** Sets {@code out} to exp(x), within 2 ulp. The arrays must differ. */
    static void exp(double[] x, double[] out) {
        if (out.length < SHORT) {
            for (int i = 0; i < out.length; i++) {
                out[i] = Math.exp(x[i]);
            }
            return;
        }
        reduceByLn2(x, out);
        expNearZero(out);
        // Bit casts stop vectorisation, so the power of two has a loop of its own.
        for (int i = 0; i < out.length; i++) {
            double value = x[i];
            long exponent = Double.doubleToRawLongBits(value * LOG2_E + ROUNDER) + 1023;
            out[i] = Math.abs(value) < 700 ? out[i] * Double.longBitsToDouble(exponent << 52) : Math.exp(value);
        }
    }

    private static void reduceByLn2(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double k = (x[i] * LOG2_E + ROUNDER) - ROUNDER;
            out[i] = (x[i] - k * LN2_HIGH) - k * LN2_LOW;
        }
    }

    /** Taylor's series, which is exact to rounding for |r| ≤ ln(2)/2. */
    private static void expNearZero(double[] values) {
        for (int i = 0; i < values.length; i++) {
            double r = values[i];
            double high = 1.0 / 362880 + r * (1.0 / 3628800 + r * (1.0 / 39916800 + r * (1.0 / 479001600)));
            double middle = 1.0 / 120 + r * (1.0 / 720 + r * (1.0 / 5040 + r * (1.0 / 40320 + r * high)));
            values[i] = 1 + r * (1 + r * (0.5 + r * (1.0 / 6 + r * (1.0 / 24 + r * middle))));
        }
    }
}
