package dev.ergodic.diagnostics;

import java.util.stream.IntStream;

/** The widely applicable information criterion of Watanabe (2010), as an elpd. {@link Loo} is the more robust. */
public final class Waic extends Elpd {
    private static final double LARGEST_RELIABLE_VARIANCE = 0.4;

    private Waic(double[] pointwise, double[] penalties) {
        super(pointwise, penalties);
    }

    /** Estimates from finite log likelihoods, given as {@code [draw][observation]} with all chains together. */
    public static Waic of(double[][] logLikelihood) {
        double[] pointwise = new double[observations(logLikelihood)];
        double[] penalties = new double[pointwise.length];
        for (int i = 0; i < pointwise.length; i++) {
            double[] column = column(logLikelihood, i);
            penalties[i] = Moments.variance(column);
            pointwise[i] = LogWeights.logMean(column) - penalties[i];
        }
        return new Waic(pointwise, penalties);
    }

    @Override
    public int[] unreliableObservations() {
        double[] variances = pointwiseEffectiveParameters();
        return IntStream.range(0, variances.length)
                .filter(i -> variances[i] > LARGEST_RELIABLE_VARIANCE)
                .toArray();
    }

    @Override
    public String toString() {
        return describe("WAIC", "a log-likelihood variance above " + LARGEST_RELIABLE_VARIANCE, "Use Loo instead.");
    }
}
