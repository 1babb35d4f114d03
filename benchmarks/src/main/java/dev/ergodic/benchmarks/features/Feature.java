package dev.ergodic.benchmarks.features;

import java.io.IOException;

/**
 * One thing that a user does, through one way in.
 *
 * @param name such as {@code nuts/model}
 * @param size the usual size
 * @param unit what the size counts
 */
public record Feature(String name, int size, String unit, Setup setup) {
    /** Makes the inputs of a given size, which is not timed. */
    @FunctionalInterface
    public interface Setup {
        /** Returns the work to time. */
        Task prepare(int size) throws IOException;
    }

    /** The work that is timed. It can be repeated. */
    @FunctionalInterface
    public interface Task {
        /** Does the work, and returns what it made. */
        Object run() throws IOException;
    }
}
