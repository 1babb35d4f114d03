package dev.ergodic.core.internal;

import dev.ergodic.core.Execution;
import java.time.Duration;

/** Chooses how many iterations chains make in one {@link Execution#advance()}. It never affects the draws. */
public final class Stride {
    private long iterations = 1;
    private long began;

    /**
     * Starts the clock, and returns how many iterations to make at most.
     *
     * @param sinceWarmup the iterations made since warm-up ended, or a negative number during it
     */
    public long begin(long sinceWarmup) {
        began = System.nanoTime();
        if (sinceWarmup >= 0) {
            // A result is cut to the shortest chain, so no chain may get far ahead of what all of them have.
            iterations = Math.min(iterations, 1 + sinceWarmup / 2);
        }
        return iterations;
    }

    /** Takes note that this many iterations were made, and aims the next piece at the given duration. */
    public void finish(long made, Duration pace) {
        double nanosEach = (System.nanoTime() - began + 1.0) / made;
        iterations = Math.clamp((long) (pace.toNanos() / nanosEach), 1, 4 * iterations);
    }
}
