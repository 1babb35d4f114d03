package dev.ergodic.diagnostics;

import java.util.Arrays;

/** The autocorrelation function of one chain, by FFT. */
public final class Autocorrelation {
    private Autocorrelation() {}

    /**
     * Returns the autocorrelation at lags 0 to n − 1, by the usual estimate with divisor n at every lag. It is NaN
     * throughout for a constant or non-finite chain.
     */
    public static double[] of(double[] chain) {
        double[] centred = new double[chain.length];
        Moments.centre(chain, Moments.unit(chain), centred);
        double[] correlations = new double[chain.length];
        new LaggedProducts(chain.length).sum(centred, 1, correlations);
        for (int lag = chain.length - 1; lag >= 0; lag--) {
            correlations[lag] /= correlations[0];
        }
        return correlations;
    }

    /** Returns the autocorrelation at lags 0 to {@code maxLag}, or to n − 1 if that is less. */
    public static double[] of(double[] chain, int maxLag) {
        if (maxLag < 0) {
            throw new IllegalArgumentException("maxLag must be at least 0, but is " + maxLag);
        }
        return Arrays.copyOf(of(chain), Math.min(chain.length - 1, maxLag) + 1);
    }
}
