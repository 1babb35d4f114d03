package dev.ergodic.samplers.particles;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.numbers.arrays.Selection;

/** The matrix exp(−‖xᵢ − xⱼ‖²/b) of a cloud, with b the median squared distance divided by log n. */
final class GaussianKernel implements Stateful {
    /** Finding the median distance costs about as much as an iteration, and it changes slowly. */
    private static final int ITERATIONS_PER_BANDWIDTH = 10;

    private final double[][] values;
    private double bandwidth;

    GaussianKernel(int count) {
        values = new double[count][count];
    }

    /** Recomputes the matrix for positions that are indexed by coordinate and particle. */
    void update(double[][] positions, int iteration) {
        for (int i = 0; i < values.length; i++) {
            double[] row = values[i];
            Arrays.fill(row, 0);
            for (double[] coordinate : positions) {
                double own = coordinate[i];
                for (int j = 0; j < i; j++) {
                    row[j] += (coordinate[j] - own) * (coordinate[j] - own);
                }
            }
        }
        if (iteration % ITERATIONS_PER_BANDWIDTH == 0) {
            double[] distances = IntStream.range(0, values.length)
                    .boxed()
                    .flatMapToDouble(i -> Arrays.stream(values[i], 0, i))
                    .toArray();
            double median = 0;
            if (distances.length > 0) {
                Selection.select(distances, distances.length / 2);
                median = distances[distances.length / 2];
            }
            bandwidth = median > 0 ? median / Math.log(values.length) : 1;
        }
        for (int i = 0; i < values.length; i++) {
            for (int j = 0; j <= i; j++) {
                values[i][j] = Math.exp(-values[i][j] / bandwidth);
                values[j][i] = values[i][j];
            }
        }
    }

    double[][] values() {
        return values;
    }

    double[] times(double[] vector) {
        double[] product = new double[vector.length];
        Vectors.addCombination(product, vector, values);
        return product;
    }

    /** Returns Σⱼ wⱼ·(2/b)·(xᵢ − xⱼ)·kᵢⱼ, the push on each particle from the others. */
    double[][] pushes(double[][] positions, double[] weights) {
        double[] totals = times(weights);
        double[][] pushes = new double[positions.length][weights.length];
        double[] weighted = new double[weights.length];
        for (int k = 0; k < positions.length; k++) {
            double[] coordinate = positions[k];
            Arrays.setAll(weighted, i -> weights[i] * coordinate[i]);
            double[] neighbours = times(weighted);
            Arrays.setAll(pushes[k], i -> 2 / bandwidth * (totals[i] * coordinate[i] - neighbours[i]));
        }
        return pushes;
    }

    @Override
    public void persist(Archive archive) {
        bandwidth = archive.carry(bandwidth);
    }
}
