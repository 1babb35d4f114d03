package dev.ergodic.core.internal;

import java.util.function.IntConsumer;

/**
 * An evaluator that can divide one evaluation among threads. A run that has more threads than chains lends it the spare
 * ones. Its results must not depend on whether it has been lent any.
 */
public interface Divisible {
    /** Offers threads for every later evaluation. They belong to one run, and end with it. */
    void useThreads(Threads threads);

    /** Runs tasks side by side. */
    @FunctionalInterface
    interface Threads {
        /** Runs tasks 0 to {@code count} − 1, and returns or throws only when none is running. */
        void run(int count, IntConsumer task);
    }
}
