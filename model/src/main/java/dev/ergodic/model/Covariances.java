package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Matrices;
import java.util.Arrays;

/**
 * Covariance matrices of Gaussian processes with stationary kernels.
 *
 * <p>Each kernel takes a matrix of {@link #distances}, the marginal standard deviation and the length scale. A kernel
 * is evaluated once for each distinct distance, so points on a grid cost little. Add jitter or noise with {@link
 * Mat#plusDiagonal}.
 */
public final class Covariances {
    private Covariances() {}

    /** Returns the distances between points on a line. */
    public static Mat distances(double[] points) {
        return distances(points, points);
    }

    /** Returns the distances from each of some points on a line, by row, to each of others. */
    public static Mat distances(double[] from, double[] to) {
        return Vec.of(from)
                .asColumns(to.length)
                .minus(Vec.of(to).asRows(from.length))
                .abs();
    }

    /** Returns the Euclidean distances between the rows of {@code points}, which may depend on parameters. */
    public static Mat distances(Mat points) {
        return distances(points, points);
    }

    /** Returns the Euclidean distances from each row of {@code from} to each row of {@code to}. */
    public static Mat distances(Mat from, Mat to) {
        Require.that(
                from.columns() == to.columns() && from.columns() > 0,
                "cannot measure from points with %d coordinates to points with %d",
                from.columns(),
                to.columns());
        Expr squares = Real.of(0);
        for (int k = 0; k < from.columns(); k++) {
            Mat gaps = from.column(k).asColumns(to.rows()).minus(to.column(k).asRows(from.rows()));
            squares = squares.plus(gaps.square());
        }
        // The square root has no derivative at zero, where two points coincide.
        return (Mat) Expr.where(squares, squares.sqrt(), Real.of(0));
    }

    /** Returns sd²·exp(−d² / 2ℓ²), also known as the exponentiated quadratic or RBF kernel. */
    public static Mat squaredExponential(Mat distances, Real sd, Real lengthScale) {
        Distinct d = new Distinct(distances);
        return d.spread(d.values.square().times(-0.5).div(lengthScale.square()).exp(), sd);
    }

    /** Returns sd²·exp(−d / ℓ), the Matérn kernel of order 1/2. */
    public static Mat exponential(Mat distances, Real sd, Real lengthScale) {
        Distinct d = new Distinct(distances);
        return d.spread(d.values.negate().div(lengthScale).exp(), sd);
    }

    /** Returns sd²·(1 + r)·exp(−r), where r = √3·d / ℓ. */
    public static Mat matern32(Mat distances, Real sd, Real lengthScale) {
        Distinct d = new Distinct(distances);
        Vec r = d.values.times(Math.sqrt(3)).div(lengthScale);
        return d.spread(r.plus(1).times(r.negate().exp()), sd);
    }

    /** Returns sd²·(1 + r + r² / 3)·exp(−r), where r = √5·d / ℓ. */
    public static Mat matern52(Mat distances, Real sd, Real lengthScale) {
        Distinct d = new Distinct(distances);
        Vec r = d.values.times(Math.sqrt(5)).div(lengthScale);
        return d.spread(r.plus(1).plus(r.square().div(3)).times(r.negate().exp()), sd);
    }

    /** Returns sd²·(1 + d² / 2αℓ²)^−α, where α is {@code shape}. */
    public static Mat rationalQuadratic(Mat distances, Real sd, Real lengthScale, Real shape) {
        Distinct d = new Distinct(distances);
        Vec r = d.values.square().div(lengthScale.square().times(shape).times(2));
        return d.spread(r.log1p().times(shape.negate()).exp(), sd);
    }

    /** Returns sd²·exp(−2·sin²(π·d / period) / ℓ²), for points on a line. */
    public static Mat periodic(Mat distances, Real sd, Real lengthScale, Real period) {
        Distinct d = new Distinct(distances);
        Vec sines = d.values.times(Math.PI).div(period).sin();
        return d.spread(sines.square().times(-2).div(lengthScale.square()).exp(), sd);
    }

    /** The distinct values of a matrix of distances, and which of them each element holds. */
    private static final class Distinct {
        private final Vec values;
        private final int[] places;
        private final Shape shape;

        Distinct(Mat distances) {
            shape = distances.shape();
            places = Matrices.grid(0, 1, 0, shape.size(), 1);
            if (!distances.node().isConstant()) {
                values = distances.flatten();
                return;
            }
            double[] all = distances.node().values();
            double[] sorted = all.clone();
            Arrays.sort(sorted);
            int count = 0;
            for (double distance : sorted) {
                if (distance < 0) {
                    throw new IllegalArgumentException("a kernel takes distances, but one is " + distance);
                }
                if (count == 0 || Double.compare(distance, sorted[count - 1]) != 0) {
                    sorted[count++] = distance;
                }
            }
            for (int i = 0; i < places.length; i++) {
                places[i] = Arrays.binarySearch(sorted, 0, count, all[i]);
            }
            values = Vec.of(Arrays.copyOf(sorted, count));
        }

        Mat spread(Vec correlations, Real sd) {
            return new Mat(Gather.of(correlations.times(sd.square()).node(), places, shape));
        }
    }
}
