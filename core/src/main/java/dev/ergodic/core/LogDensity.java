package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/**
 * The logarithm of a density on real vectors, up to a constant.
 *
 * <p>−∞ marks a point outside the support. NaN is treated likewise, but is counted and reported as a problem. +∞ is
 * an error. An instance is used by one thread at a time, so it may keep scratch arrays.
 */
public interface LogDensity {
    /** Returns the length of the vectors that this density takes. */
    int dimension();

    /** Returns the log density at {@code x}, which must be neither changed nor kept. */
    double logDensity(double[] x);

    /** Wraps a function as a density. */
    static LogDensity of(int dimension, ToDoubleFunction<double[]> function) {
        Require.atLeast("dimension", dimension, 1);
        Objects.requireNonNull(function, "function");
        return new LogDensity() {
            @Override
            public int dimension() {
                return dimension;
            }

            @Override
            public double logDensity(double[] x) {
                return function.applyAsDouble(x);
            }
        };
    }
}
