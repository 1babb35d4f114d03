package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;

/**
 * A law that can be drawn from exactly, and whose log density is <em>normalised</em>. It is the proposal of rejection
 * and importance sampling, and the easy end of a tempering path.
 *
 * <p>Unlike other densities, a reference must be safe to use from several threads at once.
 */
public interface Reference extends LogDensity, Simulator {
    /** Returns the normal law about the origin with independent coordinates of one standard deviation. */
    static EllipticalReference normal(int dimension, double sd) {
        double[] sds = new double[Require.atLeast("dimension", dimension, 1)];
        Arrays.fill(sds, sd);
        return normal(new double[dimension], sds);
    }

    /** Returns the normal law with independent coordinates. */
    static EllipticalReference normal(double[] mean, double[] sds) {
        return EllipticalReference.diagonal(Double.POSITIVE_INFINITY, mean, sds);
    }

    /** Returns the normal law with a symmetric, positive definite covariance. */
    static EllipticalReference normal(double[] mean, double[][] covariance) {
        return EllipticalReference.dense(Double.POSITIVE_INFINITY, mean, covariance);
    }

    /** Returns the multivariate t law with uncorrelated coordinates. Its heavy tails make it the safer proposal. */
    static EllipticalReference studentT(double degreesOfFreedom, double[] location, double[] scales) {
        return EllipticalReference.diagonal(Require.positive("degreesOfFreedom", degreesOfFreedom), location, scales);
    }

    /** Returns the multivariate t law with a symmetric, positive definite scale matrix. */
    static EllipticalReference studentT(double degreesOfFreedom, double[] location, double[][] scale) {
        return EllipticalReference.dense(Require.positive("degreesOfFreedom", degreesOfFreedom), location, scale);
    }

    /** Returns the uniform law on a box. */
    static CubeReference uniform(double[] lower, double[] upper) {
        return ProductReference.uniform(lower, upper);
    }

    /** Returns the law of independent coordinates, one for each Commons Statistics distribution. */
    static CubeReference of(ContinuousDistribution... coordinates) {
        return new ProductReference(
                Arrays.stream(coordinates).map(ProductReference::coordinate).toList());
    }

    /** Returns the law of independent whole numbers, whose density is their probability. */
    static CubeReference of(DiscreteDistribution... coordinates) {
        return new ProductReference(
                Arrays.stream(coordinates).map(ProductReference::coordinate).toList());
    }
}
