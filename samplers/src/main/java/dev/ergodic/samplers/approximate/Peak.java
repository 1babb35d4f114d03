package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.EllipticalReference;
import dev.ergodic.core.Reference;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import dev.ergodic.core.Vectors;
import dev.ergodic.samplers.internal.Rows;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.CholeskyDecomposition_F64;
import org.jspecify.annotations.Nullable;

/** The end of a climb, with the inverse of the curvature there. */
final class Peak {
    /** The half-width of a difference, in conditional standard deviations. Its error is about the square of this. */
    private static final double WIDTH = 1e-3;

    private static final int WIDTH_TRIES = 12;
    /** A coordinate whose variance is this many times its conditional one is not determined, but for rounding. */
    private static final double UNDETERMINED = 1e11;

    final double[] position;
    final double height;
    final double[][] covariance;
    private final EllipticalReference normal;

    private Peak(Climb climb, double[][] covariance) {
        position = climb.position();
        height = climb.height();
        this.covariance = covariance;
        normal = Reference.normal(position, covariance);
    }

    /** Takes central differences of the gradient, so that any target will do, and the run can stop in between. */
    static Peak measure(Climb climb, Target<?> target) {
        int size = target.dimension();
        double[][] precision = new double[size][];
        climb.attempt(() -> Arrays.setAll(precision, i -> curvatureAlong(i, climb)));
        for (int i = 0; i < size; i++) {
            if (!(precision[i][i] > 0) || Vectors.firstNonFinite(precision[i]) >= 0) {
                throw noPeak(climb, target, i);
            }
            for (int j = 0; j < i; j++) {
                precision[i][j] = (precision[i][j] + precision[j][i]) / 2;
                precision[j][i] = precision[i][j];
            }
        }
        double[][] covariance = invert(precision, climb, target);
        for (int i = size - 1; i >= 0; i--) {
            if (!(covariance[i][i] * precision[i][i] < UNDETERMINED)) {
                throw noPeak(climb, target, i);
            }
        }
        return new Peak(climb, covariance);
    }

    /** Saves a peak and returns it, or returns the one that the archive restores. */
    static Peak carry(@Nullable Peak saved, Climb climb, Archive archive) {
        int size = climb.position().length;
        double[][] covariance = saved == null ? new double[size][size] : saved.covariance;
        for (int i = 0; i < size; i++) {
            archive.carryGrowing("covariance " + i, covariance[i], size);
        }
        return saved == null ? new Peak(climb, covariance) : saved;
    }

    EllipticalReference normal() {
        return normal;
    }

    /** Returns a row of minus the Hessian. The climb only guesses the scale, so the width is refined until it fits. */
    private static double[] curvatureAlong(int axis, Climb climb) {
        double[] x = climb.position().clone();
        double centre = x[axis];
        double[] row = new double[x.length];
        double[] ahead = new double[x.length];
        double width = WIDTH * Math.sqrt(climb.optimiser().variances()[axis]);
        for (int attempt = 0; attempt < WIDTH_TRIES; attempt++) {
            x[axis] = centre - width;
            double sum = climb.density.logDensityAndGradient(x, row);
            x[axis] = centre + width;
            sum += climb.density.logDensityAndGradient(x, ahead);
            double span = Double.isFinite(sum) ? x[axis] - (centre - width) : Double.NaN;
            Arrays.setAll(row, i -> (row[i] - ahead[i]) / span);
            double fitting =
                    row[axis] > 0 ? WIDTH / Math.sqrt(row[axis]) : Double.isNaN(span) ? width / 100 : width * 100;
            if (fitting < 10 * width && width < 10 * fitting) {
                return row;
            }
            width = fitting;
        }
        // No width shows a steady curvature, as at a kink or on a plateau.
        row[axis] = Double.NaN;
        return row;
    }

    private static double[][] invert(double[][] precision, Climb climb, Target<?> target) {
        int size = precision.length;
        DMatrixRMaj factor = factor(precision, size);
        if (factor == null) {
            // The first coordinate to spoil the leading block is one of those at fault.
            int good = 1;
            int bad = size;
            while (bad - good > 1) {
                int middle = (good + bad) / 2;
                if (factor(precision, middle) == null) {
                    bad = middle;
                } else {
                    good = middle;
                }
            }
            throw noPeak(climb, target, bad - 1);
        }
        TriangularSolver_DDRM.invertLower(factor.data, size);
        double[][] inverse = factor.get2DData();
        return Rows.transposeTimes(inverse, inverse);
    }

    private static @Nullable DMatrixRMaj factor(double[][] matrix, int leading) {
        DMatrixRMaj block = new DMatrixRMaj(leading, leading);
        for (int i = 0; i < leading; i++) {
            System.arraycopy(matrix[i], 0, block.data, i * leading, leading);
        }
        CholeskyDecomposition_F64<DMatrixRMaj> cholesky = DecompositionFactory_DDRM.chol(leading, true);
        return cholesky.decompose(block) ? cholesky.getT(null) : null;
    }

    private static SamplingException noPeak(Climb climb, Target<?> target, int coordinate) {
        return new SamplingException(
                "There is no Laplace approximation: at the highest point that was found, the density has no smooth peak"
                        + " along " + target.coordinateName(coordinate) + ". It may need a prior, or have a kink or a"
                        + " wall there, or rise without end as in a centred hierarchy. Try "
                        + (climb.optimiser().converged() ? "" : "more maxIterations, ") + "Pathfinder or Nuts",
                climb.index,
                climb.iterations(),
                climb.position(),
                null);
    }
}
