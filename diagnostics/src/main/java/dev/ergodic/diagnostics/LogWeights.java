package dev.ergodic.diagnostics;

/**
 * Arithmetic on weights that are kept as logarithms. −∞ is a weight of zero; NaN and +∞ are refused with an
 * {@link IllegalArgumentException}. Sums run in a fixed order.
 */
public final class LogWeights {
    private LogWeights() {}

    /** Returns the largest log weight, or −∞ if there is none. */
    public static double largest(double[] logWeights) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < logWeights.length; i++) {
            if (!(logWeights[i] < Double.POSITIVE_INFINITY)) {
                throw new IllegalArgumentException(
                        "a log weight must be finite or -Infinity, but number " + i + " is " + logWeights[i]);
            }
            if (logWeights[i] > largest) {
                largest = logWeights[i];
            }
        }
        return largest;
    }

    /** Returns log(eᵃ + eᵇ). */
    public static double logSum(double a, double b) {
        double larger = Math.max(a, b);
        return Double.isInfinite(larger) ? larger : larger + Math.log1p(Math.exp(Math.min(a, b) - larger));
    }

    /** Returns the logarithm of the sum of the weights. */
    public static double logSum(double[] logWeights) {
        double largest = largest(logWeights);
        if (largest == Double.NEGATIVE_INFINITY) {
            return largest;
        }
        double sum = 0;
        for (double logWeight : logWeights) {
            sum += Math.exp(logWeight - largest);
        }
        return largest + Math.log(sum);
    }

    /** Returns the logarithm of the mean of the weights, or NaN if there is none. */
    public static double logMean(double[] logWeights) {
        return logSum(logWeights) - Math.log(logWeights.length);
    }

    /** Returns the standard error of {@link #logMean} for independent weights, by the delta method. */
    public static double logMeanError(double[] logWeights) {
        int count = logWeights.length;
        if (largest(logWeights) == Double.NEGATIVE_INFINITY) {
            return Double.NaN;
        }
        return Math.sqrt(count * Moments.variance(normalize(logWeights)));
    }

    /**
     * Returns the weights themselves, not their logarithms, scaled to add up to 1.
     *
     * @throws IllegalArgumentException if no weight is positive
     */
    public static double[] normalize(double[] logWeights) {
        double largest = largest(logWeights);
        if (largest == Double.NEGATIVE_INFINITY) {
            throw new IllegalArgumentException("none of the " + logWeights.length + " weights is positive");
        }
        double[] weights = new double[logWeights.length];
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            weights[i] = Math.exp(logWeights[i] - largest);
            sum += weights[i];
        }
        for (int i = 0; i < weights.length; i++) {
            weights[i] /= sum;
        }
        return weights;
    }
}
