package dev.ergodic.benchmarks.features;

import java.io.IOException;

/**
 * One thing that a user does, through one way in.
 *
 * @param name such as {@code nuts/model}
 * @param size the usual size
 * @param unit what the size counts
 */
public record Feature(String name, int size, String unit, Growth growth, Setup setup) {
    /** A feature whose work is in proportion to its size. */
    public Feature(String name, int size, String unit, Setup setup) {
        this(name, size, unit, Growth.LINEAR, setup);
    }

    /** A feature that has one size only. */
    static Feature fixed(String name, Task task) {
        return new Feature(name, 1, "run", Growth.NONE, _ -> task);
    }

    Feature growing(Growth expected) {
        return new Feature(name, size, unit, expected, setup);
    }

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
