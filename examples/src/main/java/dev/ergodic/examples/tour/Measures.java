package dev.ergodic.examples.tour;

import dev.ergodic.diagnostics.Ess;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The few measurements that several experiments share. */
final class Measures {
    private Measures() {}

    static double mean(double[] values) {
        return Arrays.stream(values).average().orElse(Double.NaN);
    }

    static double sd(double[] values) {
        double mean = mean(values);
        return Math.sqrt(Arrays.stream(values).map(v -> (v - mean) * (v - mean)).sum() / (values.length - 1));
    }

    static double share(double[] values, java.util.function.DoublePredicate event) {
        return (double) Arrays.stream(values).filter(event).count() / values.length;
    }

    static double squaredLength(double[] x) {
        double sum = 0;
        for (double coordinate : x) {
            sum += coordinate * coordinate;
        }
        return sum;
    }

    /** Counts how often a chain passes from one side of a line to the other. */
    static long crossings(double[] chain, double line) {
        return IntStream.range(1, chain.length)
                .filter(i -> (chain[i] > line) != (chain[i - 1] > line))
                .count();
    }

    /** Geyer's effective sample size of one chain. One that never moved is worth one draw. */
    static double ess(double[] chain) {
        double ess = Ess.unsplit(chain);
        return Double.isNaN(ess) ? 1 : ess;
    }

    /** Returns 1, 2, ..., count. */
    static double[] steps(int count) {
        return IntStream.rangeClosed(1, count).asDoubleStream().toArray();
    }
}
