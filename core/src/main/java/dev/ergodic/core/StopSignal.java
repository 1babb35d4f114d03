package dev.ergodic.core;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells every thread of a run that it is to stop, and why. */
class StopSignal {
    private final long startNanos = System.nanoTime();
    private final long limitNanos;
    private volatile @Nullable StopReason reason;
    /** Set before any work is handed to other threads. */
    private Thread caller = Thread.currentThread();

    StopSignal(@Nullable Duration timeLimit) {
        limitNanos = timeLimit == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeLimit);
    }

    /** Makes this the thread whose interruption stops the run. */
    void watchThisThread() {
        caller = Thread.currentThread();
    }

    /** Throws {@link Stopped} if a stop is known to be due. Cheap, since it reads no clock. */
    void check() {
        if (reason == null && caller.isInterrupted()) {
            stop(StopReason.INTERRUPTED);
        }
        if (reason != null) {
            throw new Stopped();
        }
    }

    /** Checks the time limit too. */
    void checkNow() {
        if (hasTimeLimit() && elapsedNanos() >= limitNanos) {
            stop(StopReason.TIME_LIMIT);
        }
        check();
    }

    /** Asks for a stop. The first reason stands. */
    synchronized void stop(StopReason why) {
        if (reason == null) {
            reason = why;
        }
    }

    StopReason reason() {
        return Objects.requireNonNull(reason);
    }

    boolean hasTimeLimit() {
        return limitNanos != Long.MAX_VALUE;
    }

    long limitNanos() {
        return limitNanos;
    }

    long elapsedNanos() {
        return System.nanoTime() - startNanos;
    }
}
