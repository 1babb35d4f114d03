package dev.ergodic.diagnostics;

import java.util.stream.IntStream;

/** The widely applicable information criterion of Watanabe (2010), as an elpd. {@link Loo} is the more robust. */
public final class Waic extends Elpd {
    private static final double LARGEST_RELIABLE_VARIANCE = 0.4;

    private final String culprits;

    private Waic(double[] pointwise, double[] penalties, PointwiseLogLikelihood source) {
        super(pointwise, penalties);
        culprits = list(unreliableObservations(), source);
    }

    /** Estimates from finite log likelihoods, given as {@code [draw][observation]} with all chains together. */
    public static Waic of(double[][] logLikelihood) {
        return of(PointwiseLogLikelihood.of(logLikelihood));
    }

    /** Estimates from finite log likelihoods. */
    public static Waic of(PointwiseLogLikelihood source) {
        double[] pointwise = new double[source.observationCount()];
        double[] penalties = new double[pointwise.length];
        forEachFinite(source, (logLikelihoods, i) -> {
            penalties[i] = Moments.variance(logLikelihoods);
            pointwise[i] = LogWeights.logMean(logLikelihoods) - penalties[i];
        });
        return new Waic(pointwise, penalties, source);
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
        return describe(
                "WAIC", "a log-likelihood variance above " + LARGEST_RELIABLE_VARIANCE, culprits, "Use Loo instead.");
    }
}
