package dev.ergodic.diagnostics.internal;

/** What the sources of pointwise log likelihoods share. */
public final class LogLikelihoods {
    private LogLikelihoods() {}

    /**
     * Returns an empty {@code [draw][observation]}.
     *
     * @throws IllegalArgumentException if it cannot fit the heap
     */
    public static double[][] newTable(int draws, int observations) {
        double megabytes = 1e-6 * Double.BYTES * draws * observations;
        if (megabytes > 0.7e-6 * Runtime.getRuntime().maxMemory()) {
            throw new IllegalArgumentException("the table needs " + Math.round(megabytes)
                    + " MB, too much for the heap: use forEach, Loo.of or Waic.of, which do without it");
        }
        return new double[draws][observations];
    }
}
