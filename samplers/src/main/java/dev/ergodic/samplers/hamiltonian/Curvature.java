package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.internal.Spectrum;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/** The density at one position, with the eigenpairs of its negated Hessian in the metric's whitened coordinates. */
final class Curvature {
    /** A few matrices of this size for each chain take about 100 MB, and one decomposition takes seconds. */
    private static final int MOST_DIMENSIONS = 1000;

    final double[] position;
    final double[] gradient;
    final double[] whiteGradient;
    /** The curvatures, positive where the log density is concave. */
    final double[] values;
    /** Their directions, as rows. */
    final double[][] vectors;

    double logDensity;

    private final HessianLogDensity density;
    private final Tuning tuning;
    private final Spectrum eigen;
    private final double[][] matrix;
    private final double[] row;
    private final double[] origin;

    Curvature(HessianLogDensity density, Tuning tuning) {
        int dimension = density.dimension();
        Require.that(
                dimension <= MOST_DIMENSIONS,
                "a sampler that decomposes Hessians takes at most %d dimensions, but the target has %d: use Walnuts",
                MOST_DIMENSIONS,
                dimension);
        density.requireHessian();
        this.density = density;
        this.tuning = tuning;
        position = new double[dimension];
        gradient = new double[dimension];
        whiteGradient = new double[dimension];
        eigen = new Spectrum(dimension);
        values = eigen.values();
        vectors = eigen.vectors();
        matrix = new double[dimension][dimension];
        row = new double[dimension];
        origin = new double[dimension];
    }

    /** Evaluates everything at {@link #position}. Returns false if any of it is not finite. */
    boolean evaluate() {
        logDensity = density.logDensityAndHessian(position, gradient, matrix);
        tuning.metric().whitenGradient(gradient, whiteGradient);
        transform(matrix, true);
        if (!Double.isFinite(logDensity) || Vectors.firstNonFinite(whiteGradient) >= 0 || !eigen.decompose(matrix)) {
            return false;
        }
        for (int k = 0; k < values.length; k++) {
            values[k] = -values[k];
        }
        return true;
    }

    /** Sets {@code components} to those of a whitened vector along the eigenvectors. */
    void project(double[] vector, double[] components) {
        for (int k = 0; k < components.length; k++) {
            components[k] = Vectors.dot(vectors[k], vector);
        }
    }

    /** Undoes {@link #project}. */
    void combine(double[] components, double[] vector) {
        Arrays.fill(vector, 0);
        Vectors.addCombination(vector, components, vectors);
    }

    /** Replaces symmetric weights W on the whitened Hessian by AWAᵀ, the same weights on the density's own. */
    void unwhiten(double[][] weights) {
        transform(weights, false);
    }

    /** Returns, in the target's units, the covariance that has these whitened variances along the eigenvectors. */
    double[][] covariance(IntToDoubleFunction variances) {
        double[][] covariance = new double[values.length][values.length];
        for (int k = 0; k < values.length; k++) {
            for (int i = 0; i < values.length; i++) {
                Vectors.addScaled(covariance[i], variances.applyAsDouble(k) * vectors[k][i], vectors[k]);
            }
        }
        unwhiten(covariance);
        return covariance;
    }

    /** Replaces a symmetric S by AᵀSA or ASAᵀ: the rows are mapped, then the columns. */
    private void transform(double[][] symmetric, boolean whiten) {
        Metric metric = tuning.metric();
        for (int pass = 0; pass < 2; pass++) {
            for (double[] target : symmetric) {
                Vectors.copy(target, row);
                if (whiten) {
                    metric.whitenGradient(row, target);
                } else {
                    metric.step(origin, 1, row, target);
                }
            }
            for (int i = 0; pass == 0 && i < symmetric.length; i++) {
                for (int j = 0; j < i; j++) {
                    double held = symmetric[i][j];
                    symmetric[i][j] = symmetric[j][i];
                    symmetric[j][i] = held;
                }
            }
        }
    }
}
