package dev.ergodic.targets;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import java.util.Arrays;

/** The density exp(constant − precision·‖x‖²/2). */
record SphericalGaussian(int dimension, double precision, double constant) implements ThirdOrderLogDensity {
    static final double LOG_TWO_PI = Math.log(2 * Math.PI);

    static KnownTarget<ThirdOrderLogDensity> standard(String name, int dimension) {
        SphericalGaussian density = standard(dimension);
        return density.<ThirdOrderLogDensity>describe(name, density).logZ(0).buildTrusted();
    }

    static SphericalGaussian standard(int dimension) {
        return new SphericalGaussian(dimension, 1, -0.5 * dimension * LOG_TWO_PI);
    }

    static KnownTarget<ThirdOrderLogDensity> bell(int dimension) {
        SphericalGaussian density = new SphericalGaussian(dimension, 2, 0);
        return density.<ThirdOrderLogDensity>describe("bell(" + dimension + ")", density)
                .logZ(0.5 * dimension * Math.log(Math.PI))
                .window(PlotWindow.square(3))
                .buildTrusted();
    }

    /** Describes this law, as computed by a thread-safe evaluator. */
    <T extends LogDensity> KnownTarget.Builder<T> describe(String name, T evaluator) {
        Require.atLeast("dimension", dimension, 1);
        double variance = 1 / precision;
        double sd = Math.sqrt(variance);
        KnownTarget.Builder<T> builder = KnownTarget.builder(name, () -> evaluator, (random, x) -> {
            for (int i = 0; i < dimension; i++) {
                x[i] = sd * Variates.normal(random);
            }
        });
        builder.moments(_ -> 0, (i, j) -> i == j ? variance : 0);
        return WhiteNoise.describe(builder, dimension, (x, i) -> x[i] / sd, 0, 1)
                .statistic("|x|^2/d", variance, x -> Vectors.dot(x, x) / dimension);
    }

    @Override
    public double logDensity(double[] x) {
        return constant - 0.5 * precision * Vectors.dot(x, x);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        for (int i = 0; i < x.length; i++) {
            gradient[i] = -precision * x[i];
        }
        return logDensity(x);
    }

    @Override
    public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        for (int i = 0; i < dimension; i++) {
            Arrays.fill(hessian[i], 0);
            hessian[i][i] = -precision;
        }
        return logDensityAndGradient(x, gradient);
    }

    @Override
    public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        Arrays.fill(result, 0);
    }
}
