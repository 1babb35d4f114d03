package dev.ergodic.samplers.adapt;

import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.MetricLearner;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.internal.Spectrum;
import java.util.Arrays;

/** The ways to learn a metric, and fixed metrics. Learning uses gradients where the sampler has them. */
public final class Metrics {
    private Metrics() {}

    /** Learns as many directions as pay for themselves: none, a few, or all. */
    public static MetricLearner automatic() {
        return new LowRankLearner(LowRankLearner.Reach.WORTHWHILE);
    }

    /** Learns a scale for each coordinate. */
    public static MetricLearner diagonal() {
        return MetricLearner.diagonal();
    }

    /** Learns the scales and each direction whose variance is then off by more than a factor of 2. */
    public static MetricLearner lowRank() {
        return new LowRankLearner(LowRankLearner.Reach.OUTLYING);
    }

    /** Learns the whole covariance, at a cost of d² for each step and d³ for each fit. */
    public static MetricLearner dense() {
        return new LowRankLearner(LowRankLearner.Reach.ALL);
    }

    /**
     * Returns the fixed metric for a target with this covariance, which is also called the inverse metric.
     *
     * @throws IllegalArgumentException unless the matrix is symmetric and positive definite
     */
    public static Metric ofCovariance(double[][] covariance) {
        int dimension = Require.atLeast("the size of the covariance", covariance.length, 1);
        double[] scales = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            Require.that(covariance[i].length == dimension, "the covariance must be square, but row %d is not", i);
            scales[i] = Math.sqrt(Require.positive("covariance[" + i + "][" + i + "]", covariance[i][i]));
        }
        double[][] correlation = new double[dimension][dimension];
        for (int i = 0; i < dimension; i++) {
            for (int j = 0; j <= i; j++) {
                double product = scales[i] * scales[j];
                Require.that(
                        Math.abs(covariance[i][j] - covariance[j][i]) <= 1e-8 * product,
                        "the covariance must be finite and symmetric, but is not at [%d][%d]",
                        i,
                        j);
                correlation[i][j] = covariance[i][j] / product;
                correlation[j][i] = correlation[i][j];
            }
        }
        Spectrum spectrum = Spectrum.of(correlation)
                .filter(Spectrum::positive)
                .orElseThrow(() -> new IllegalArgumentException("the covariance must be positive definite"));
        return Metric.lowRank(
                scales,
                spectrum.vectors(),
                Arrays.stream(spectrum.values()).map(Math::sqrt).toArray());
    }
}
