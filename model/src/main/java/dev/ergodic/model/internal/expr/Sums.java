package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import java.util.Arrays;

/**
 * Sums and products of up to a {@link Table#BLOCK} of terms, for one thread at a time.
 *
 * <p>The JIT compiler will not reorder a sum, but it does vectorise accesses at constant offsets. So each term is added
 * to the partial sum {@link #LANES} places before it, and only the last partial sums are added one by one.
 */
public final class Sums {
    private static final int LANES = 64;
    /** Fewer terms are quicker one by one. */
    static final int SHORT = 2 * LANES;
    /** Terms this far apart are taken in pairs, which halves the stores. */
    private static final int HALF = Table.BLOCK / 2;
    /** A product of two numbers this far from one, either way, is still a normal number. */
    private static final double FAR = 1e150;

    private double[] partials = {};

    /** A step that sums. Those of one program share their scratch, so that it stays in the fastest cache. */
    public abstract static class Step extends Instruction {
        Sums sums = new Sums();

        Step(Operation operation, double[][] in, double[] out) {
            super(operation, in, out);
        }

        public final void share(Sums shared) {
            sums = shared;
        }
    }

    private static boolean fits(double[] terms) {
        return terms.length >= SHORT && terms.length <= Table.BLOCK;
    }

    private double[] start(double neutral) {
        if (partials.length == 0) {
            partials = new double[Table.BLOCK + LANES];
        }
        if (partials[0] != neutral) {
            Arrays.fill(partials, 0, LANES, neutral);
        }
        return partials;
    }

    double sum(double[] a) {
        if (!fits(a)) {
            return Loops.sum(a);
        }
        double[] t = start(0);
        int done = a.length - HALF < SHORT ? 0 : a.length - HALF;
        int end = done == 0 ? a.length : HALF;
        if (done > 0) {
            addPairs(a, done, t);
        }
        if (end - done >= SHORT) {
            add(a, done, end, t);
            done = end;
        }
        return Loops.sum(t, done, done + LANES) + Loops.sum(a, done, end);
    }

    private static void addPairs(double[] a, int count, double[] t) {
        for (int i = 0; i < count; i++) {
            t[i + LANES] = t[i] + (a[i] + a[i + HALF]);
        }
    }

    private static void add(double[] a, int from, int to, double[] t) {
        for (int i = from; i < to; i++) {
            t[i + LANES] = t[i] + a[i];
        }
    }

    /** Returns Σ a[i]·b[i]. */
    public double dot(double[] a, double[] b) {
        if (!fits(a)) {
            return Vectors.dot(a, b);
        }
        double[] t = start(0);
        int done = a.length - HALF < SHORT ? 0 : a.length - HALF;
        int end = done == 0 ? a.length : HALF;
        if (done > 0) {
            addPairsOfProducts(a, b, done, t);
        }
        if (end - done >= SHORT) {
            addProducts(a, b, done, end, t);
            done = end;
        }
        double rest = 0;
        for (int i = done; i < end; i++) {
            rest += a[i] * b[i];
        }
        return Loops.sum(t, done, done + LANES) + rest;
    }

    private static void addPairsOfProducts(double[] a, double[] b, int count, double[] t) {
        for (int i = 0; i < count; i++) {
            t[i + LANES] = t[i] + (a[i] * b[i] + a[i + HALF] * b[i + HALF]);
        }
    }

    private static void addProducts(double[] a, double[] b, int from, int to, double[] t) {
        for (int i = from; i < to; i++) {
            t[i + LANES] = t[i] + a[i] * b[i];
        }
    }

    /** Returns Σ max(a[i], b[i]). */
    double sumOfLarger(double[] a, double[] b) {
        double[] t = start(0);
        for (int i = 0; i < a.length; i++) {
            t[i + LANES] = t[i] + Math.max(a[i], b[i]);
        }
        return Loops.sum(t, a.length, a.length + LANES);
    }

    /** Returns Σ max(a[i]·signs[i], 0). */
    double sumOfPositiveParts(double[] a, double[] signs) {
        double[] t = start(0);
        for (int i = 0; i < a.length; i++) {
            t[i + LANES] = t[i] + (Math.abs(a[i]) + a[i] * signs[i]);
        }
        double sum = 0.5 * Loops.sum(t, a.length, a.length + LANES);
        if (Double.isFinite(sum)) {
            return sum;
        }
        // Math.max is slower, but right for infinite terms.
        sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += Math.max(a[i] * signs[i], 0);
        }
        return sum;
    }

    /** Returns Σ log(scale·(1 + |a[i]|)) from few logarithms. Its error is absolute, and it may overflow to +∞. */
    double logProduct(double scale, double[] a) {
        double[] t = start(1);
        multiply(scale, a, t);
        double product0 = 1;
        double product1 = 1;
        double product2 = 1;
        double product3 = 1;
        for (int i = a.length; i < a.length + LANES; i += 4) {
            product0 *= t[i];
            product1 *= t[i + 1];
            product2 *= t[i + 2];
            product3 *= t[i + 3];
        }
        double first = product0 * product1;
        double second = product2 * product3;
        return first < FAR && second < FAR && first * second > Double.MIN_NORMAL
                ? Math.log(first * second)
                : (Math.log(product0) + Math.log(product1)) + (Math.log(product2) + Math.log(product3));
    }

    private static void multiply(double scale, double[] a, double[] t) {
        for (int i = 0; i < a.length; i++) {
            t[i + LANES] = t[i] * (scale + scale * Math.abs(a[i]));
        }
    }
}
