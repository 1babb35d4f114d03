package dev.ergodic.diagnostics;

import java.util.Locale;
import java.util.stream.IntStream;

/** Leave-one-out cross-validation from a single fit, by Pareto-smoothed importance sampling. */
public final class Loo extends Elpd {
    private final double[] paretoK;
    private final double threshold;
    private final String culprits;

    private Loo(double[] pointwise, double[] penalties, double[] paretoK, PointwiseLogLikelihood source) {
        super(pointwise, penalties);
        this.paretoK = paretoK;
        threshold = Psis.threshold(source.drawCount());
        culprits = list(unreliableObservations(), source);
    }

    /** Cross-validates from finite log likelihoods, given as {@code [draw][observation]}, of independent draws. */
    public static Loo of(double[][] logLikelihood) {
        return of(PointwiseLogLikelihood.of(logLikelihood));
    }

    /** Cross-validates from finite log likelihoods. The slower the chains mix, the longer the tail that is smoothed. */
    public static Loo of(PointwiseLogLikelihood source) {
        double[] pointwise = new double[source.observationCount()];
        double[] penalties = new double[pointwise.length];
        double[] paretoK = new double[pointwise.length];
        forEachFinite(source, (logLikelihoods, i) -> {
            int count = logLikelihoods.length;
            double largest = LogWeights.largest(logLikelihoods);
            double[] likelihoods = new double[count];
            double[] logWeights = new double[count];
            for (int draw = 0; draw < count; draw++) {
                likelihoods[draw] = Math.exp(logLikelihoods[draw] - largest);
                logWeights[draw] = -logLikelihoods[draw];
            }
            paretoK[i] = Psis.smooth(logWeights, relativeEfficiency(likelihoods, source.chainCount()));
            pointwise[i] = logWeightedMean(logWeights, logLikelihoods, likelihoods, largest);
            penalties[i] = largest + Math.log(Moments.mean(likelihoods, 0, count)) - pointwise[i];
        });
        return new Loo(pointwise, penalties, paretoK, source);
    }

    /** Returns the ESS of the mean likelihood for each draw, which R's loo calls r_eff. */
    private static double relativeEfficiency(double[] likelihoods, int chains) {
        double ess = chains == 0 ? Double.NaN : new Mixing(chains, likelihoods.length / chains).ess(likelihoods);
        return ess > 0 ? ess / likelihoods.length : 1;
    }

    /** Returns the log of the weighted mean likelihood. Most weights were not smoothed, and are just reciprocals. */
    private static double logWeightedMean(
            double[] logWeights, double[] logLikelihoods, double[] likelihoods, double largest) {
        double logTerms = Double.NEGATIVE_INFINITY;
        double weights = 0;
        int raw = 0;
        for (int draw = 0; draw < logWeights.length; draw++) {
            double term = logWeights[draw] + logLikelihoods[draw];
            if (term == 0) {
                raw++;
                weights += 1 / likelihoods[draw];
            } else {
                logTerms = LogWeights.logSum(logTerms, term);
                weights += Math.exp(logWeights[draw] + largest);
            }
        }
        double logWeight = Double.isFinite(weights) ? Math.log(weights) - largest : LogWeights.logSum(logWeights);
        return LogWeights.logSum(logTerms, Math.log(raw)) - logWeight;
    }

    /** Returns the largest Pareto k at which an observation counts as reliable. */
    public double paretoKThreshold() {
        return threshold;
    }

    /** Returns each observation's {@link Psis#paretoK()}. A large one marks an observation that sways the fit. */
    public double[] paretoK() {
        return paretoK.clone();
    }

    @Override
    public int[] unreliableObservations() {
        return IntStream.range(0, paretoK.length)
                .filter(i -> paretoK[i] > threshold)
                .toArray();
    }

    @Override
    public String toString() {
        return describe(
                "PSIS-LOO",
                String.format(Locale.ROOT, "Pareto k above %.2f", threshold),
                culprits,
                "Refit without each of these, or use a likelihood with heavier tails.");
    }
}
