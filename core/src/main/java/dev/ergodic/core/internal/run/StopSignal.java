package dev.ergodic.core.internal.run;

import dev.ergodic.core.StopReason;
import dev.ergodic.core.internal.Stopped;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells every thread of a run that it is to stop, and why. */
public class StopSignal {
    private final long startNanos = System.nanoTime();
    private final long limitNanos;
    private volatile @Nullable StopReason reason;
    /** Set before any work is handed to other threads. */
    private Thread caller = Thread.currentThread();

    public StopSignal(@Nullable Duration timeLimit) {
        limitNanos = timeLimit == null ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeLimit);
    }

    /** Makes this the thread whose interruption stops the run. */
    public void watchThisThread() {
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
    public void checkNow() {
        if (hasTimeLimit() && elapsedNanos() >= limitNanos) {
            stop(StopReason.TIME_LIMIT);
        }
        check();
    }

    /** Asks for a stop. The first reason stands. */
    public synchronized void stop(StopReason why) {
        if (reason == null) {
            reason = why;
        }
    }

    public StopReason reason() {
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
