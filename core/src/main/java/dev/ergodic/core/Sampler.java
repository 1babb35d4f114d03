package dev.ergodic.core;

/**
 * A sampling method: an immutable value that can start any number of runs. A Markov chain is more easily written as a
 * {@link dev.ergodic.core.chain.MarkovSampler}.
 *
 * @param <T> what the method needs from its target
 * @param <R> what it can honestly report
 */
public interface Sampler<T, R extends Result> {
    /** Checks the settings and prepares a run. Evaluating the target is left to {@link Execution#advance()}. */
    Execution<R> start(Target<? extends T> target, Context context);
}
