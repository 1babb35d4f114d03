package dev.ergodic.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Compares the derivatives of a model with central differences of the order below. */
final class DerivativeChecks {
    private static final double STEP = 1e-5;

    private DerivativeChecks() {}

    /** Returns a point with coordinates in (−1, 1). */
    static double[] point(int dimension, long seed) {
        return new java.util.SplittableRandom(seed).doubles(dimension, -1, 1).toArray();
    }

    static void assertClose(double actual, double expected, double tolerance) {
        assertThat(expected).isFinite();
        assertThat(actual).isCloseTo(expected, within(tolerance * (1 + Math.abs(expected))));
    }

    static void assertClose(double[] actual, double[] expected, double tolerance) {
        assertThat(actual).hasSameSizeAs(expected);
        for (int i = 0; i < actual.length; i++) {
            assertClose(actual[i], expected[i], tolerance);
        }
    }

    static double[] gradient(GradientLogDensity density, double[] x) {
        double[] gradient = new double[x.length];
        Arrays.fill(gradient, Double.NaN);
        density.logDensityAndGradient(x, gradient);
        return gradient;
    }

    private static double[] differences(ToDoubleFunction<double[]> function, double[] x) {
        double[] slopes = new double[x.length];
        for (int i = 0; i < x.length; i++) {
            double[] moved = x.clone();
            moved[i] = x[i] + STEP;
            double above = function.applyAsDouble(moved);
            moved[i] = x[i] - STEP;
            slopes[i] = (above - function.applyAsDouble(moved)) / (2 * STEP);
        }
        return slopes;
    }

    static void assertGradient(GradientLogDensity density, double[] x) {
        assertClose(density.logDensityAndGradient(x, new double[x.length]), density.logDensity(x), 1e-12);
        assertClose(gradient(density, x), differences(density::logDensity, x), 1e-5);
    }

    /** Checks the gradient, the Hessian and a contraction of the third derivatives. */
    static void assertAllOrders(ThirdOrderLogDensity density, double[] x) {
        assertGradient(density, x);
        int d = x.length;
        double[][] hessian = new double[d][d];
        density.logDensityAndHessian(x, new double[d], hessian);
        double[][] weights = new double[d][d];
        for (int i = 0; i < d; i++) {
            int row = i;
            assertClose(hessian[i], differences(y -> gradient(density, y)[row], x), 1e-5);
            Arrays.setAll(weights[i], j -> Math.cos(row + j + row * j));
        }
        double[] third = new double[d];
        density.contractThirdDerivatives(x, weights, third);
        ToDoubleFunction<double[]> contracted = y -> {
            density.logDensityAndHessian(y, new double[d], hessian);
            return IntStream.range(0, d)
                    .mapToDouble(i -> Vectors.dot(weights[i], hessian[i]))
                    .sum();
        };
        assertClose(third, differences(contracted, x), 1e-4);
    }
}
