package dev.ergodic.samplers.adapt;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.samplers.internal.Rows;
import org.jspecify.annotations.Nullable;

/** Finds the few directions of a large space in which scaled draws are least like a standard normal. */
final class Subspace {
    private static final int ITERATIONS = 3;

    private Subspace() {}

    /**
     * Returns up to {@code width} orthonormal directions, by subspace iteration on Cov(x) − Cov(g). Where the target is
     * round, g = −x, so the sampling noise of the two cancels; wide directions stand out in x and narrow ones in g.
     */
    static double[][] leastRound(double[][] positions, double @Nullable [][] gradients, Metric current, int width) {
        KeyedRandom random = new KeyedRandom(positions.length);
        double[][] basis = new double[width][current.dimension()];
        for (int k = 0; k < width; k++) {
            if (k < current.rank()) {
                basis[k] = current.direction(k);
            } else {
                Variates.normals(random, basis[k]);
            }
        }
        double[][] positionColumns = Rows.transpose(positions);
        double[][] gradientColumns = gradients == null ? null : Rows.transpose(gradients);
        for (int iteration = 0; iteration < ITERATIONS; iteration++) {
            double[][] image = Rows.times(Rows.times(basis, positionColumns), positions);
            if (gradients != null && gradientColumns != null) {
                double[][] opposite = Rows.times(Rows.times(basis, gradientColumns), gradients);
                for (int k = 0; k < image.length; k++) {
                    Vectors.addScaled(image[k], -1, opposite[k]);
                }
            }
            basis = Rows.orthonormalise(image);
        }
        return basis;
    }
}
