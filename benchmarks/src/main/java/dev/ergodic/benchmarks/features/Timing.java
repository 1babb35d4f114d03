package dev.ergodic.benchmarks.features;

import dev.ergodic.core.Result;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The least time that a task took in a few repeats.
 *
 * @param evaluations those of the density and its gradient, or 0 if the task is no run
 */
public record Timing(double millis, long evaluations) {
    private static final long LEAST_BATCH_NANOS = 1_000_000;
    /** A clock of processor time stands still while a task waits for another program. */
    private static final int WAITING_SHARE = 3;

    /** Repeats a task for a while, and runs it at least once. Short tasks go in batches, to hide the clock's cost. */
    static Timing of(Feature.Task task, LongSupplier clock, Duration patience) throws IOException {
        double least = Double.POSITIVE_INFINITY;
        long end = clock.getAsLong() + patience.toNanos();
        long wallEnd = System.nanoTime() + WAITING_SHARE * patience.toNanos();
        int batch = 1;
        while (true) {
            long start = clock.getAsLong();
            Object made = task.run();
            for (int repeat = 1; repeat < batch; repeat++) {
                made = task.run();
            }
            long now = clock.getAsLong();
            least = Math.min(least, (double) (now - start) / batch);
            if (now - end >= 0 || System.nanoTime() - wallEnd >= 0) {
                return new Timing(
                        least / 1e6,
                        made instanceof Result run ? run.densityEvaluations() + run.gradientEvaluations() : 0);
            }
            if (now - start < LEAST_BATCH_NANOS) {
                batch *= 2;
            }
        }
    }

    Timing least(Timing other) {
        return other.millis < millis ? other : this;
    }

    /** Returns a clock of the Java threads' processor time, which leaves out the compiler and the garbage collector. */
    public static LongSupplier processorClock() {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        // Threads that have ended keep their last reading, so that the clock never runs backwards.
        Map<Long, Long> readings = new HashMap<>();
        return () -> {
            for (long thread : threads.getAllThreadIds()) {
                readings.merge(thread, threads.getThreadCpuTime(thread), Math::max);
            }
            return readings.values().stream().mapToLong(Long::longValue).sum();
        };
    }
}
