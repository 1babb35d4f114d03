package dev.ergodic.diagnostics;

import java.util.Arrays;

/**
 * Pareto-smoothed importance weights, and the shape k of their tail, which says whether they can be trusted.
 *
 * <p>See Vehtari, Simpson, Gelman, Yao and Gabry (2024), "Pareto smoothed importance sampling".
 */
public final class Psis {
    private static final int SHORTEST_TAIL = 5;
    /** Log weights this close differ by rounding alone, and a tail fitted to that would be noise. */
    private static final double FLAT = 1e-8;

    private final double[] logWeights;
    private final double paretoK;

    private Psis(double[] logWeights, double paretoK) {
        this.logWeights = logWeights;
        this.paretoK = paretoK;
    }

    /**
     * Smooths the largest of the given weights, which need not be normalised.
     *
     * @throws IllegalArgumentException if a log weight is NaN or +∞
     */
    public static Psis of(double[] logWeights) {
        double[] smoothed = logWeights.clone();
        return new Psis(smoothed, smooth(smoothed, 1));
    }

    /** Returns the largest k at which estimates from this many draws are reliable: min(0.7, 1 − 1/log₁₀n). */
    public static double threshold(int draws) {
        return Math.min(0.7, 1 - 1 / Math.log10(Math.max(2, draws)));
    }

    /** Returns the smoothed log weights, on the scale and in the order of the raw ones. */
    public double[] logWeights() {
        return logWeights.clone();
    }

    /** Returns the tail's shape: −∞ if the largest weights are all equal, and +∞ if too few stand out to fit it. */
    public double paretoK() {
        return paretoK;
    }

    /** Returns whether {@link #paretoK()} is within the {@link #threshold}. */
    public boolean reliable() {
        return paretoK <= threshold(logWeights.length);
    }

    /** Smooths in place, and returns k. Each draw is worth {@code efficiency} independent ones. */
    static double smooth(double[] logWeights, double efficiency) {
        int count = logWeights.length;
        double largest = LogWeights.largest(logWeights);
        int tailLength = (int) Math.ceil(Math.min(count / 5.0, 3 * Math.sqrt(count / efficiency)));
        if (largest == Double.NEGATIVE_INFINITY || count < 2) {
            return Double.POSITIVE_INFINITY;
        }
        int[] order = SortOrder.ofLargest(logWeights, tailLength + 1);
        double logCutoff = logWeights[order[0]] - largest;
        if (logCutoff > -FLAT) {
            return Double.NEGATIVE_INFINITY;
        }
        // Weights that tie with the cut-off, as repeated draws do, have no excess and are not part of the tail.
        double cutoff = Math.exp(logCutoff);
        double[] excesses = Arrays.stream(order, 1, order.length)
                .mapToDouble(i -> Math.exp(logWeights[i] - largest) - cutoff)
                .filter(excess -> excess > 0)
                .toArray();
        if (excesses.length < SHORTEST_TAIL) {
            return Double.POSITIVE_INFINITY;
        }
        int first = order.length - excesses.length;
        if (logWeights[order[first]] - largest > -FLAT) {
            return Double.NEGATIVE_INFINITY;
        }
        ParetoTail tail = ParetoTail.fit(excesses);
        if (!Double.isFinite(tail.shape()) || !(tail.scale() > 0)) {
            return Double.POSITIVE_INFINITY;
        }
        for (int j = 0; j < excesses.length; j++) {
            double weight = cutoff + tail.quantile((j + 0.5) / excesses.length);
            logWeights[order[first + j]] = largest + Math.min(0, Math.log(weight));
        }
        return tail.shape();
    }
}
