package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.TriangularSolver_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.jspecify.annotations.Nullable;

/** A multivariate normal or t law, from {@link Reference#normal} or {@link Reference#studentT}. It is immutable. */
public final class EllipticalReference implements ThirdOrderReference, CubeReference {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    private final double[] location;
    // Lower triangles whose row i ends at column i, so that a diagonal needs just one number for each row.
    private final double[][] factor;
    private final double[][] inverseFactor;
    /** The law of the divisor that turns a normal into a t, or null for the normal itself. */
    private final @Nullable ChiSquaredDistribution mixing;

    private final double logPeak;

    private EllipticalReference(double freedom, double[] location, double[][] factor, double[][] inverseFactor) {
        Require.atLeast("dimension", location.length, 1);
        Require.that(
                Vectors.firstNonFinite(location) < 0,
                "the centre must be finite, but is %s",
                Arrays.toString(location));
        this.location = location.clone();
        this.factor = factor;
        this.inverseFactor = inverseFactor;
        mixing = Double.isFinite(freedom) ? ChiSquaredDistribution.of(freedom) : null;
        // The peak is the product of those of each coordinate given the earlier ones: t laws of rising freedom.
        double peak = 0;
        for (int i = 0; i < factor.length; i++) {
            peak += mixing == null
                    ? NORMAL.logDensity(0)
                    : TDistribution.of(freedom + i).logDensity(0) + Math.log1p(i / freedom) / 2;
            peak -= Math.log(factor[i][factor[i].length - 1]);
        }
        logPeak = peak;
    }

    static EllipticalReference diagonal(double freedom, double[] location, double[] scales) {
        Require.that(
                scales.length == location.length,
                "there are %d scales for %d coordinates",
                scales.length,
                location.length);
        double[][] factor = new double[scales.length][];
        double[][] inverse = new double[scales.length][];
        for (int i = 0; i < scales.length; i++) {
            factor[i] = new double[] {Require.positive("the scale of coordinate " + i, scales[i])};
            inverse[i] = new double[] {1 / scales[i]};
        }
        return new EllipticalReference(freedom, location, factor, inverse);
    }

    static EllipticalReference dense(double freedom, double[] location, double[][] matrix) {
        int size = Require.atLeast("dimension", location.length, 1);
        Require.that(
                matrix.length == size && Arrays.stream(matrix).allMatch(row -> row.length == size),
                "the matrix must be %d by %d, to match the centre",
                size,
                size);
        for (int i = 0; i < size; i++) {
            Require.positive("diagonal element " + i + " of the matrix", matrix[i][i]);
            for (int j = 0; j < i; j++) {
                double rounding = 1e-9 * Math.sqrt(matrix[i][i]) * Math.sqrt(matrix[j][j]);
                Require.that(
                        Math.abs(matrix[i][j] - matrix[j][i]) <= rounding,
                        "the matrix must be finite and symmetric, but [%d][%d] is %s and [%d][%d] is %s",
                        i,
                        j,
                        matrix[i][j],
                        j,
                        i,
                        matrix[j][i]);
            }
        }
        var cholesky = DecompositionFactory_DDRM.chol(size, true);
        Require.that(cholesky.decompose(new DMatrixRMaj(matrix)), "the matrix must be positive definite, but is not");
        DMatrixRMaj lower = cholesky.getT(null);
        double[][] factor = triangle(lower);
        TriangularSolver_DDRM.invertLower(lower.data, size);
        return new EllipticalReference(freedom, location, factor, triangle(lower));
    }

    private static double[][] triangle(DMatrixRMaj matrix) {
        int size = matrix.numRows;
        return IntStream.range(0, size)
                .mapToObj(i -> Arrays.copyOfRange(matrix.data, i * size, i * size + i + 1))
                .toArray(double[][]::new);
    }

    @Override
    public int dimension() {
        return location.length;
    }

    @Override
    public double logDensity(double[] x) {
        double squaredRadius = 0;
        for (int i = 0; i < location.length; i++) {
            double z = whitened(x, i);
            squaredRadius += z * z;
        }
        return logDensityAt(squaredRadius);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        Arrays.fill(gradient, 0);
        double squaredRadius = 0;
        for (int i = 0; i < location.length; i++) {
            double z = whitened(x, i);
            squaredRadius += z * z;
            double[] row = inverseFactor[i];
            for (int j = 0; j < row.length; j++) {
                gradient[i + 1 - row.length + j] -= z * row[j];
            }
        }
        if (mixing != null) {
            double freedom = mixing.getDegreesOfFreedom();
            double damping = (freedom + location.length) / (freedom + squaredRadius);
            for (int i = 0; i < gradient.length; i++) {
                gradient[i] *= damping;
            }
        }
        return logDensityAt(squaredRadius);
    }

    /** With precision P, gradient g, damping w (1 for a normal law) and c = 2/(ν + d), the Hessian is c·ggᵀ − w·P. */
    @Override
    public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        double logDensity = logDensityAndGradient(x, gradient);
        double damping = damping(x);
        for (int i = 0; i < hessian.length; i++) {
            Arrays.fill(hessian[i], 0);
            Vectors.addScaled(hessian[i], tailCurvature() * gradient[i], gradient);
        }
        for (int i = 0; i < hessian.length; i++) {
            double[] row = inverseFactor[i];
            int first = i + 1 - row.length;
            for (int j = 0; j < row.length; j++) {
                for (int k = 0; k < row.length; k++) {
                    hessian[first + j][first + k] -= damping * row[j] * row[k];
                }
            }
        }
        return logDensity;
    }

    /** Since ∇w = c·w·g, the contraction with W is c·(2·H·W·g + (tr(W·H) − c·gᵀWg)·g). */
    @Override
    public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        Arrays.fill(result, 0);
        if (mixing == null) {
            return;
        }
        // A reference is shared among threads, so it has no scratch arrays.
        double[] gradient = new double[x.length];
        double[][] hessian = new double[x.length][x.length];
        logDensityAndHessian(x, gradient, hessian);
        double c = tailCurvature();
        for (int i = 0; i < x.length; i++) {
            double weighted = Vectors.dot(weights[i], gradient);
            Vectors.addScaled(result, 2 * c * weighted, hessian[i]);
            Vectors.addScaled(result, c * (Vectors.dot(weights[i], hessian[i]) - c * gradient[i] * weighted), gradient);
        }
    }

    private double tailCurvature() {
        return mixing == null ? 0 : 2 / (mixing.getDegreesOfFreedom() + location.length);
    }

    private double damping(double[] x) {
        if (mixing == null) {
            return 1;
        }
        double freedom = mixing.getDegreesOfFreedom();
        return (freedom + location.length) / freedom * Math.exp(tailCurvature() * (logDensity(x) - logPeak));
    }

    @Override
    public void draw(UniformRandomProvider random, double[] x) {
        Variates.normals(random, x);
        colour(x, mixing == null ? 1 : mixing.createSampler(random).sample() / mixing.getDegreesOfFreedom());
    }

    @Override
    public int cubeDimension() {
        return location.length + (mixing == null ? 0 : 1);
    }

    @Override
    public void fromUnitCube(double[] u, double[] x) {
        for (int i = 0; i < x.length; i++) {
            x[i] = NORMAL.inverseCumulativeProbability(u[i]);
        }
        colour(x, mixing == null ? 1 : mixing.inverseCumulativeProbability(u[x.length]) / mixing.getDegreesOfFreedom());
    }

    private double logDensityAt(double squaredRadius) {
        if (mixing == null) {
            return logPeak - squaredRadius / 2;
        }
        double freedom = mixing.getDegreesOfFreedom();
        return logPeak - (freedom + location.length) / 2 * Math.log1p(squaredRadius / freedom);
    }

    private double whitened(double[] x, int i) {
        double[] row = inverseFactor[i];
        int first = i + 1 - row.length;
        double sum = 0;
        for (int j = 0; j < row.length; j++) {
            sum += row[j] * (x[first + j] - location[first + j]);
        }
        return sum;
    }

    /** Turns standard normals into a draw in place: from the last row up, each row reads only what is still unchanged. */
    private void colour(double[] x, double precision) {
        double stretch = 1 / Math.sqrt(precision);
        for (int i = x.length - 1; i >= 0; i--) {
            double[] row = factor[i];
            int first = i + 1 - row.length;
            double sum = 0;
            for (int j = 0; j < row.length; j++) {
                sum += row[j] * x[first + j];
            }
            x[i] = location[i] + stretch * sum;
        }
    }
}
