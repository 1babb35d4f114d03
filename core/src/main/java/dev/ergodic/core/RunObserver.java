package dev.ergodic.core;

import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.internal.run.WatchedDensity;
import org.jspecify.annotations.Nullable;

/**
 * Sees the inside of a run, to draw or to debug it: give one to {@link Plan#observer}. Every method does nothing unless
 * overridden. Positions are in the sampler's own, unconstrained coordinates. Arrays are the sampler's too: copy what you
 * keep, and change nothing. An observed run keeps to one thread, on which its chains take turns, step by step.
 *
 * <p>Any kernel's evaluations, steps and draws are reported for it. A kernel with more to show asks for {@link #of} its
 * density when it is made, and an {@link Execution} for {@link Context#observer()}.
 */
public interface RunObserver {
    /** The observer of a run that nobody watches. */
    RunObserver NONE = new RunObserver() {
        @Override
        public boolean active() {
            return false;
        }
    };

    /** Returns the observer of the run that handed this density to a kernel, or {@link #NONE}. */
    static RunObserver of(LogDensity density) {
        return density instanceof WatchedDensity watched ? watched.observer() : NONE;
    }

    /** Returns false if nobody is watching, so that a sampler need not work out what to show. */
    default boolean active() {
        return true;
    }

    /** The density or a derivative was evaluated here: at a proposal, for example. */
    default void evaluated(double[] position) {}

    /** A trajectory gained a straight piece. */
    default void travelled(double[] from, double[] to) {}

    /** The sampler uses this ellipsoid: the inverse of a local metric, or the shape of a proposal. */
    default void shaped(double[] centre, double[][] covariance) {}

    /** A chain, walker, rung or particle made a Markov step. The positions are equal if it stayed. */
    default void stepped(double[] from, double[] to, Stats stats) {}

    /** A draw was made, before any thinning. Unweighted ones have log weight 0, and a rejected trial has −∞. */
    default void drew(double[] position, double logWeight) {}

    /** The walkers, rungs (hottest first), live points or particles are now here. The log weights are null if all are equal. */
    default void populated(double[][] positions, double @Nullable [] logWeights) {}

    /** An iteration, trial or stage is complete, with all that was reported since the last one. */
    default void iterated(boolean warmup) {}
}
