package dev.ergodic.benchmarks.posteriors;

import dev.ergodic.core.Vectors;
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

    /** The columns from {@code first} on, each less its mean. */
    static Mat centredColumns(double[][] rows, int first) {
        double[] sums = new double[rows[0].length];
        for (double[] row : rows) {
            Vectors.addScaled(sums, 1, row);
        }
        double[][] centred = new double[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            double[] row = rows[i].clone();
            Vectors.addScaled(row, -1.0 / rows.length, sums);
            centred[i] = Arrays.copyOfRange(row, first, row.length);
        }
        return Mat.of(centred);
    }
}
