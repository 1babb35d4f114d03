package dev.ergodic.targets;

import dev.ergodic.core.LogDensity;

/** Test statistics for a target that is a map of independent, identically distributed values e[i]. */
final class WhiteNoise {
    private WhiteNoise() {}

    /** Recovers e[i] from a position. */
    @FunctionalInterface
    interface Noise {
        double at(double[] x, int i);
    }

    /** Adds a few statistics, whatever the count: the ends alone, and averages that pool all the values. */
    static <T extends LogDensity> KnownTarget.Builder<T> describe(
            KnownTarget.Builder<T> builder, int count, Noise noise, double mean, double variance) {
        double sd = Math.sqrt(variance);
        Noise z = (x, i) -> (noise.at(x, i) - mean) / sd;
        Noise square = (x, i) -> z.at(x, i) * z.at(x, i);
        int last = count - 1;
        builder.statistic("first z", 0, x -> z.at(x, 0)).statistic("first z^2", 1, x -> square.at(x, 0));
        if (count > 1) {
            Noise product = (x, i) -> z.at(x, i) * z.at(x, i + 1);
            builder.statistic("last z", 0, x -> z.at(x, last))
                    .statistic("last z^2", 1, x -> square.at(x, last))
                    .statistic("mean z", 0, x -> average(z, x, count))
                    .statistic("mean z^2", 1, x -> average(square, x, count))
                    .statistic("mean z[i] z[i+1]", 0, x -> average(product, x, last));
        }
        return builder;
    }

    static double average(Noise term, double[] x, int count) {
        double sum = 0;
        for (int i = 0; i < count; i++) {
            sum += term.at(x, i);
        }
        return sum / count;
    }
}
