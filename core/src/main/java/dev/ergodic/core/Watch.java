package dev.ergodic.core;

import java.util.List;

/**
 * The runner's eyes on one chain or worker. A density that it wraps counts its evaluations, turns NaN into a counted
 * −∞, refuses +∞, and throws an {@link Error} once the run is to stop. Samplers let that error pass.
 */
public interface Watch extends Stateful {
    /** Returns the run's observer, to which this watch shows every evaluation. */
    RunObserver observer();

    /** Wraps a density. {@code D} must be one of the ability interfaces of this package. */
    <D extends LogDensity> D wrap(D density);

    /** Throws that error if the run is to stop. For long loops that call no wrapped density. */
    void checkStop();

    /** Counts and screens a log density at {@code x} that did not come from a wrapped density. */
    double countDensity(double logDensity, double[] x);

    /** Returns how many densities and gradients have been evaluated. */
    long evaluations();

    /** Returns how many values were NaN since {@link #forgetNans()}, but for those at a coordinate beyond 10¹⁵⁰. */
    long nans();

    /** Starts the count of NaN values afresh. */
    void forgetNans();

    /**
     * Returns what to throw when a step has failed, placing the failure at the position that was being evaluated, or
     * else at {@code position}. Stops the run instead if the failure is only user code reacting to an interrupt.
     */
    SamplingException failure(Exception cause, int chain, long iteration, double[] position);

    /** Returns the problem that this many NaN log densities are, if there were any. */
    static List<Problem> nanProblems(long count) {
        return count == 0
                ? List.of()
                : List.of(
                        Problem.failure(
                                "The log density was NaN " + count + " times, and those points were rejected.",
                                "Return −∞ outside the support, and look for 0/0, ∞ − ∞ or the log or root of a negative number."));
    }
}
