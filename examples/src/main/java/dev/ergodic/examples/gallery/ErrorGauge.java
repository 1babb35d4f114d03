package dev.ergodic.examples.gallery;

import dev.ergodic.diagnostics.LogWeights;
import dev.ergodic.targets.TestStatistic;
import java.util.List;

/**
 * How far weighted points are from the truth: the root mean square error of the target's statistics, each in units of
 * its own standard deviation. For n exact draws it is about 1/√n.
 */
final class ErrorGauge {
    private final List<TestStatistic> statistics;
    private final double[] spreads;
    private final double[] means;
    private double logTotal = Double.NEGATIVE_INFINITY;
    private long count;

    ErrorGauge(Landscape landscape) {
        statistics = landscape.target.statistics();
        spreads = landscape.survey().spreads();
        means = new double[spreads.length];
    }

    void add(double[] x, double logWeight) {
        if (logWeight > Double.NEGATIVE_INFINITY) {
            count++;
            logTotal = LogWeights.logSum(logTotal, logWeight);
            double share = Math.exp(logWeight - logTotal);
            for (int k = 0; k < means.length; k++) {
                means[k] += share * (statistics.get(k).at(x) - means[k]);
            }
        }
    }

    long count() {
        return count;
    }

    double error() {
        double sum = 0;
        for (int k = 0; k < means.length; k++) {
            sum += Math.pow((means[k] - statistics.get(k).mean()) / spreads[k], 2);
        }
        return count == 0 ? Double.NaN : Math.sqrt(sum / means.length);
    }
}
