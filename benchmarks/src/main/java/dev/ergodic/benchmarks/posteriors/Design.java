package dev.ergodic.benchmarks.posteriors;

import dev.ergodic.model.Mat;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Prepares design matrices, as Stan's programs do in their transformed data. */
final class Design {
    private Design() {}

    /** The matrix whose row {@code i} is {@code row.apply(i)}. */
    static Mat rows(int count, IntFunction<double[]> row) {
        return Mat.of(IntStream.range(0, count).mapToObj(row).toArray(double[][]::new));
    }

    /** The values less their mean, in the given unit. */
    static double[] centred(double[] values, double unit) {
        double mean = Arrays.stream(values).average().orElseThrow();
        return Arrays.stream(values).map(value -> (value - mean) / unit).toArray();
    }

    /** The mean of each column. */
    static double[] columnMeans(double[][] rows) {
        double[] means = new double[rows[0].length];
        for (double[] row : rows) {
            for (int k = 0; k < means.length; k++) {
                means[k] += row[k] / rows.length;
            }
        }
        return means;
    }
}
