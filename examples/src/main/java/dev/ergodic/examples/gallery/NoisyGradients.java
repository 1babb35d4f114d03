package dev.ergodic.examples.gallery;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;

/**
 * A density in the plane with made-up data rows, each of which tilts its gradient by a fixed normal vector. The tilts
 * cancel in pairs, so the density is unchanged, and a batch of one row gives its gradient plus noise.
 */
final class NoisyGradients implements MinibatchLogDensity {
    private static final double[][] TILTS = new double[4096][2];

    static {
        KeyedRandom random = new KeyedRandom(1);
        for (int row = 0; row < TILTS.length; row += 2) {
            Variates.normals(random, TILTS[row]);
            Vectors.addScaled(TILTS[row + 1], -1, TILTS[row]);
        }
    }

    private final GradientLogDensity density;
    private final double noise;

    NoisyGradients(GradientLogDensity density, double noise) {
        this.density = density;
        this.noise = noise;
    }

    @Override
    public int dimension() {
        return 2;
    }

    @Override
    public int rowCount() {
        return TILTS.length;
    }

    @Override
    public double logDensity(double[] x) {
        return density.logDensity(x);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        return density.logDensityAndGradient(x, gradient);
    }

    @Override
    public void minibatchGradient(double[] x, int[] rows, double[] gradient) {
        density.logDensityAndGradient(x, gradient);
        for (int row : rows) {
            Vectors.addScaled(gradient, noise / rows.length, TILTS[row]);
        }
    }
}
