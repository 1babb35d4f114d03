package dev.ergodic.benchmarks.features;

import dev.ergodic.core.Result;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The least time that a task took in a few repeats.
 *
 * @param evaluations those of the density and its gradient, or 0 if the task is no run
 */
public record Timing(double millis, long evaluations) {
    private static final long REPEAT_FOR_NANOS = 100_000_000;
    private static final int MOST_REPEATS = 20;

    /** Repeats a task for a tenth of a second, and runs it at least once. */
    public static Timing of(Feature.Task task, LongSupplier clock) throws IOException {
        long least = Long.MAX_VALUE;
        long end = System.nanoTime() + REPEAT_FOR_NANOS;
        long evaluations = 0;
        for (int repeat = 0; repeat == 0 || (repeat < MOST_REPEATS && System.nanoTime() - end < 0); repeat++) {
            long start = clock.getAsLong();
            Object made = task.run();
            least = Math.min(least, clock.getAsLong() - start);
            evaluations = made instanceof Result run ? run.densityEvaluations() + run.gradientEvaluations() : 0;
        }
        return new Timing(least / 1e6, evaluations);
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
