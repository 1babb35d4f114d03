package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;

/**
 * Sums over arrays of one length, for one thread at a time. The JIT compiler will not reorder a sum, but it does
 * vectorise reads at constant offsets, so an array of nearly {@link Table#BLOCK} elements is first folded in four.
 */
public final class Sums {
    private static final int QUARTER = Table.BLOCK / 4;
    private static final int FEWEST_FOLDED = 48;
    /** A product of two numbers this far from one, either way, is still a normal number. */
    private static final double FAR = 1e150;

    private final double[] folded;

    /** Prepares for arrays of the given length. */
    public Sums(int length) {
        int whole = length - 3 * QUARTER;
        folded = new double[whole >= FEWEST_FOLDED && whole <= QUARTER ? whole : 0];
    }

    double sum(double[] a) {
        double[] t = folded;
        if (t.length == 0) {
            return Loops.sum(a);
        }
        for (int i = 0; i < t.length; i++) {
            t[i] = (a[i] + a[i + QUARTER]) + (a[i + 2 * QUARTER] + a[i + 3 * QUARTER]);
        }
        double rest = 0;
        for (int i = t.length; i < QUARTER; i++) {
            rest += a[i] + a[i + QUARTER] + a[i + 2 * QUARTER];
        }
        return Loops.sum(t) + rest;
    }

    /** Returns Σ a[i]·b[i]. */
    public double dot(double[] a, double[] b) {
        double[] t = folded;
        if (t.length == 0) {
            return Vectors.dot(a, b);
        }
        foldProducts(a, b, t);
        double rest = 0;
        for (int i = t.length; i < QUARTER; i++) {
            rest += a[i] * b[i] + a[i + QUARTER] * b[i + QUARTER] + a[i + 2 * QUARTER] * b[i + 2 * QUARTER];
        }
        return Loops.sum(t) + rest;
    }

    /** As one loop this is too large to be vectorised reliably. */
    private static void foldProducts(double[] a, double[] b, double[] t) {
        for (int i = 0; i < t.length; i++) {
            t[i] = a[i] * b[i] + a[i + QUARTER] * b[i + QUARTER];
        }
        for (int i = 0; i < t.length; i++) {
            t[i] += a[i + 2 * QUARTER] * b[i + 2 * QUARTER] + a[i + 3 * QUARTER] * b[i + 3 * QUARTER];
        }
    }

    /** Returns Σ log(1 + a[i]), for at most a block of a ≥ 0, from few logarithms. Its error is absolute. */
    double logProductOfOnePlus(double[] a) {
        double[] t = folded;
        if (t.length == 0) {
            return logProduct(1, a);
        }
        for (int i = 0; i < t.length; i++) {
            t[i] = ((1 + a[i]) * (1 + a[i + QUARTER])) * ((1 + a[i + 2 * QUARTER]) * (1 + a[i + 3 * QUARTER]));
        }
        double rest = 1;
        for (int i = t.length; i < QUARTER; i++) {
            rest *= (1 + a[i]) * (1 + a[i + QUARTER]) * (1 + a[i + 2 * QUARTER]);
        }
        return logProduct(0, t) + Math.log(rest);
    }

    /** Returns Σ log(shift + a[i]), for factors of at least one. It is +∞ if a quarter of them overflow. */
    private static double logProduct(double shift, double[] a) {
        double product0 = 1;
        double product1 = 1;
        double product2 = 1;
        double product3 = 1;
        int i = 0;
        for (; i < a.length - 3; i += 4) {
            product0 *= shift + a[i];
            product1 *= shift + a[i + 1];
            product2 *= shift + a[i + 2];
            product3 *= shift + a[i + 3];
        }
        for (; i < a.length; i++) {
            product0 *= shift + a[i];
        }
        double first = product0 * product1;
        double second = product2 * product3;
        return first < FAR && second < FAR
                ? Math.log(first * second)
                : (Math.log(product0) + Math.log(product1)) + (Math.log(product2) + Math.log(product3));
    }
}
