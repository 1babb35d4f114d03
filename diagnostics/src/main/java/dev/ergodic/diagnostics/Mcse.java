package dev.ergodic.diagnostics;

/**
 * Monte Carlo standard errors of estimates from {@code [chain][draw]}: how far they would move with another seed. Each
 * is NaN where the {@link Ess} is. See Vehtari et al. (2021).
 */
public final class Mcse {
    private Mcse() {}

    /** Returns the standard error of the mean. */
    public static double mean(double[]... chains) {
        return ChainAnalysis.of(chains).mcseMean();
    }

    /** Returns the standard error of the standard deviation, without assuming normality. */
    public static double sd(double[]... chains) {
        return ChainAnalysis.of(chains).mcseSd();
    }

    /** Returns the standard error of a quantile. */
    public static double quantile(double[][] chains, double probability) {
        return ChainAnalysis.of(chains).mcseQuantile(probability);
    }
}
