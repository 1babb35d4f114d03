package dev.ergodic.spark;

import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaRDD;

/** Runs Spark jobs so that they end with their caller's interest in them. */
final class Jobs {
    private static final long POLL_MILLIS = 20;

    private Jobs() {}

    /** Returns the elements in the order of their partitions. What a task threw is thrown as it is. */
    static <T> List<T> collect(JavaRDD<T> work, Runnable checkStop) {
        Future<List<T>> job = work.collectAsync();
        try {
            while (true) {
                try {
                    return job.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                } catch (TimeoutException notYet) {
                    checkStop.run();
                }
            }
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            checkStop.run();
            throw new IllegalStateException("interrupted while waiting for Spark", interrupt);
        } catch (ExecutionException failure) {
            Throwable ofSpark = failure.getCause() == null ? failure : failure.getCause();
            throw ofSpark.getCause() instanceof RuntimeException ofTask
                    ? ofTask
                    : new IllegalStateException(ofSpark.getMessage(), ofSpark);
        } finally {
            if (!job.isDone()) {
                job.cancel(true);
            }
        }
    }
}
