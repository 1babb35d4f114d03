package dev.ergodic.diagnostics;

import java.util.Arrays;

/**
 * Effective sample sizes: how many independent draws would give the same precision.
 *
 * <p>Chains are given as {@code [chain][draw]}. They are split in half, leaving out the middle draw of an odd length,
 * so that a drift lowers the ESS. Antithetic chains may exceed their S draws, up to S·log₁₀S. The result is NaN for
 * chains of fewer than six draws, and for constant or non-finite ones. See Geyer (1992) and Vehtari et al. (2021).
 */
public final class Ess {
    private Ess() {}

    /** Returns the ESS of the normal scores of the ranks, which suits the centre of any law, however heavy its tails. */
    public static double bulk(double[]... chains) {
        return ChainAnalysis.of(chains).essBulk();
    }

    /** Returns the smaller of the ESS of the 5% and the 95% quantile. */
    public static double tail(double[]... chains) {
        return ChainAnalysis.of(chains).essTail();
    }

    /** Returns the ESS of the mean. */
    public static double mean(double[]... chains) {
        return ChainAnalysis.of(chains).essMean();
    }

    /** Returns the ESS of a quantile, which is that of the indicator of lying at or below it. */
    public static double quantile(double[][] chains, double probability) {
        return ChainAnalysis.of(chains).essQuantile(probability);
    }

    /** Returns Geyer's plain ESS of the mean, with chains left whole. It needs three draws in each. */
    public static double unsplit(double[]... chains) {
        int length = Inputs.rowLength(chains, "chain", "draws");
        double[] series = Arrays.stream(chains).flatMapToDouble(Arrays::stream).toArray();
        double mean = Moments.centre(series, Moments.unit(series), series);
        return Double.isFinite(mean) ? new Mixing(chains.length, length).ess(series) : Double.NaN;
    }

    /**
     * Returns Kish's (Σw)²/Σw² of weights given as logarithms, or 0 if no weight is positive.
     *
     * @throws IllegalArgumentException if a log weight is NaN or +∞
     */
    public static double kish(double[] logWeights) {
        double largest = LogWeights.largest(logWeights);
        if (largest == Double.NEGATIVE_INFINITY) {
            return 0;
        }
        double sum = 0;
        double sumOfSquares = 0;
        for (double logWeight : logWeights) {
            double weight = Math.exp(logWeight - largest);
            sum += weight;
            sumOfSquares += weight * weight;
        }
        return sum * sum / sumOfSquares;
    }
}
