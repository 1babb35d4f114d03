package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.Objects;

/** A log density with its gradient. */
public interface GradientLogDensity extends LogDensity {
    /** Returns the log density at {@code x} and overwrites every element of {@code gradient}. */
    double logDensityAndGradient(double[] x, double[] gradient);

    /** A function that returns a log density and fills in its gradient. */
    @FunctionalInterface
    interface WithGradient {
        /** Returns the log density at {@code x}. The gradient arrives as zeros, so terms may be added to it. */
        double apply(double[] x, double[] gradient);
    }

    /** Wraps a function as a density with a gradient. */
    static GradientLogDensity of(int dimension, WithGradient function) {
        Require.atLeast("dimension", dimension, 1);
        Objects.requireNonNull(function, "function");
        // Per thread, so that a thread-safe function stays thread-safe under Sampling.shared.
        ThreadLocal<double[]> unusedGradient = ThreadLocal.withInitial(() -> new double[dimension]);
        return new GradientLogDensity() {
            @Override
            public int dimension() {
                return dimension;
            }

            @Override
            public double logDensity(double[] x) {
                return logDensityAndGradient(x, unusedGradient.get());
            }

            @Override
            public double logDensityAndGradient(double[] x, double[] gradient) {
                Arrays.fill(gradient, 0);
                return function.apply(x, gradient);
            }
        };
    }
}
