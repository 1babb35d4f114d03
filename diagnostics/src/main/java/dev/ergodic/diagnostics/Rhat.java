package dev.ergodic.diagnostics;

import org.apache.commons.statistics.distribution.ChiSquaredDistribution;

/** The potential scale reduction, which is near 1 when chains agree. See Vehtari et al. (2021). */
public final class Rhat {
    private Rhat() {}

    /**
     * Returns the rank-normalised split R-hat of {@code [chain][draw]}: the larger of that of the values and that of
     * their distances from the median. It is NaN for chains of fewer than four draws, and constant or non-finite ones.
     */
    public static double of(double[]... chains) {
        return ChainAnalysis.of(chains).rhat();
    }

    /**
     * Returns about the R-hat that chains which do agree exceed with the given probability, by chance alone.
     *
     * @param ess the effective size of all chains together
     */
    public static double chanceBound(int chains, double ess, double probability) {
        if (chains < 1 || !(ess > 0)) {
            throw new IllegalArgumentException("chains and ESS must be positive, but are " + chains + " and " + ess);
        }
        // Each half chain's mean has variance halves/ess. R-hat is the larger of two statistics, which share the risk.
        int halves = 2 * chains;
        double chiSquared =
                ChiSquaredDistribution.of(halves - 1).inverseSurvivalProbability(Inputs.probability(probability) / 2);
        return Math.sqrt(1 + halves / ess * chiSquared / (halves - 1));
    }
}
