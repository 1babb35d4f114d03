package dev.ergodic.targets;

import java.util.function.ToDoubleFunction;

/**
 * A function of the position whose true mean is known. Its tails are light enough for an average to be near normal.
 *
 * @param name what to call it in a report
 * @param mean its expectation under the target
 * @param function a thread-safe function that does not change its argument
 */
public record TestStatistic(String name, double mean, ToDoubleFunction<double[]> function) {
    /** Returns the value at {@code x}. */
    public double at(double[] x) {
        return function.applyAsDouble(x);
    }
}
