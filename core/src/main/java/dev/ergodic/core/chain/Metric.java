package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A change of variables x = A·y that makes a target look like a standard normal, so that Σ = AAᵀ (the "inverse metric")
 * stands for its covariance. Kernels take isotropic steps in the whitened coordinates y.
 *
 * <p>A = D·B, where D holds a scale for each coordinate and the symmetric B stretches a few orthonormal directions. With
 * no direction the metric is diagonal; with all of them it is dense. Immutable. No method may be given the same array
 * twice.
 */
public final class Metric {
    /** Up to this dimension, one product with the whole matrix costs about as much as a single direction does. */
    private static final int SMALL = 12;

    private final double[] scales;
    private final double[][] directions;
    private final double[] stretches;
    /** The rows and the columns of A itself, where multiplying by it is cheaper than going through the directions. */
    private final double @Nullable [][] rows;

    private final double @Nullable [][] columns;

    private Metric(double[] scales, double[][] directions, double[] stretches) {
        this.scales = scales;
        this.directions = directions;
        this.stretches = stretches;
        boolean dense = directions.length > 0 && (scales.length <= SMALL || 3 * directions.length > scales.length);
        rows = dense ? expand(true) : null;
        columns = dense ? expand(false) : null;
    }

    /** Returns the metric that changes nothing. */
    public static Metric identity(int dimension) {
        double[] ones = new double[dimension];
        Arrays.fill(ones, 1);
        return diagonal(ones);
    }

    /** Returns the metric of independent coordinates with these standard deviations. */
    public static Metric diagonal(double... scales) {
        return lowRank(scales, new double[0][], new double[0]);
    }

    /** Returns the metric that multiplies lengths along orthonormal directions by their stretches, then scales. */
    public static Metric lowRank(double[] scales, double[][] directions, double[] stretches) {
        Require.that(directions.length == stretches.length, "each direction needs one stretch");
        for (double scale : scales) {
            if (!(scale > 0 && Double.isFinite(scale))) {
                Require.positive("each scale of a metric", scale);
            }
        }
        double[][] copies = new double[directions.length][];
        for (int k = 0; k < copies.length; k++) {
            Require.positive("each stretch of a metric", stretches[k]);
            Require.that(directions[k].length == scales.length, "each direction needs %d elements", scales.length);
            copies[k] = directions[k].clone();
        }
        return new Metric(scales.clone(), copies, stretches.clone());
    }

    /** Returns the number of coordinates. */
    public int dimension() {
        return scales.length;
    }

    /** Returns the number of stretched directions. */
    public int rank() {
        return directions.length;
    }

    /** Returns Dᵢᵢ. */
    public double scale(int coordinate) {
        return scales[coordinate];
    }

    /** Returns a copy of one of the stretched directions. */
    public double[] direction(int index) {
        return directions[index].clone();
    }

    /** Returns the factor by which one of the directions is stretched. */
    public double stretch(int index) {
        return stretches[index];
    }

    /** Sets {@code to} = {@code from} + length·A·{@code white}: a step along a whitened direction. */
    public void step(double[] from, double length, double[] white, double[] to) {
        if (columns != null) {
            Arrays.fill(to, 0);
            Vectors.addCombination(to, white, columns);
            for (int i = 0; i < to.length; i++) {
                to[i] = from[i] + length * to[i];
            }
            return;
        }
        double[] stretched = white;
        if (rank() > 0) {
            Vectors.copy(white, to);
            stretchInPlace(to, false);
            stretched = to;
        }
        for (int i = 0; i < to.length; i++) {
            to[i] = from[i] + length * scales[i] * stretched[i];
        }
    }

    /** Sets {@code white} = Aᵀ·{@code gradient}, the gradient with respect to the whitened coordinates. */
    public void whitenGradient(double[] gradient, double[] white) {
        if (rows != null) {
            Arrays.fill(white, 0);
            Vectors.addCombination(white, gradient, rows);
            return;
        }
        for (int i = 0; i < white.length; i++) {
            white[i] = scales[i] * gradient[i];
        }
        stretchInPlace(white, false);
    }

    /** Sets {@code white} = A⁻¹·{@code displacement}. */
    public void whiten(double[] displacement, double[] white) {
        for (int i = 0; i < white.length; i++) {
            white[i] = displacement[i] / scales[i];
        }
        stretchInPlace(white, true);
    }

    /** Returns Σ, the covariance that this metric stands for. */
    public double[][] covariance() {
        int dimension = dimension();
        double[][] covariance = new double[dimension][dimension];
        double[] white = new double[dimension];
        for (int i = 0; i < dimension; i++) {
            double[] unit = new double[dimension];
            unit[i] = 1;
            whitenGradient(unit, white);
            step(new double[dimension], 1, white, covariance[i]);
        }
        return covariance;
    }

    /** Saves this metric and returns it, or returns the one that the archive restores. */
    public Metric carriedBy(Archive archive) {
        int rank = archive.carry(rank());
        Metric carried = archive.restoring()
                ? new Metric(new double[dimension()], new double[rank][dimension()], new double[rank])
                : this;
        archive.carry(carried.scales);
        archive.carry(carried.stretches);
        for (double[] direction : carried.directions) {
            archive.carry(direction);
        }
        return archive.restoring() ? lowRank(carried.scales, carried.directions, carried.stretches) : this;
    }

    /** Applies B or its inverse. The directions are orthogonal, so they can be stretched one after another. */
    private void stretchInPlace(double[] vector, boolean inverse) {
        int k = 0;
        for (; k < directions.length - 3; k += 4) {
            stretchFour(vector, k, inverse);
        }
        for (; k < directions.length; k++) {
            Vectors.addScaled(vector, extra(k, inverse) * Vectors.dot(directions[k], vector), directions[k]);
        }
    }

    /** Four directions share two passes over the vector, which saves a third of the time. */
    private void stretchFour(double[] vector, int first, boolean inverse) {
        double[] a = directions[first];
        double[] b = directions[first + 1];
        double[] c = directions[first + 2];
        double[] d = directions[first + 3];
        double alongA = 0;
        double alongB = 0;
        double alongC = 0;
        double alongD = 0;
        for (int i = 0; i < vector.length; i++) {
            alongA += vector[i] * a[i];
            alongB += vector[i] * b[i];
            alongC += vector[i] * c[i];
            alongD += vector[i] * d[i];
        }
        alongA *= extra(first, inverse);
        alongB *= extra(first + 1, inverse);
        alongC *= extra(first + 2, inverse);
        alongD *= extra(first + 3, inverse);
        for (int i = 0; i < vector.length; i++) {
            vector[i] += (alongA * a[i] + alongB * b[i]) + (alongC * c[i] + alongD * d[i]);
        }
    }

    private double extra(int direction, boolean inverse) {
        return (inverse ? 1 / stretches[direction] : stretches[direction]) - 1;
    }

    private double[][] expand(boolean byRows) {
        double[][] lines = new double[dimension()][dimension()];
        for (int i = 0; i < lines.length; i++) {
            lines[i][i] = 1;
            stretchInPlace(lines[i], false);
            for (int j = 0; j < lines.length; j++) {
                lines[i][j] *= scales[byRows ? i : j];
            }
        }
        return lines;
    }
}
