package dev.ergodic.core.internal.run;

import dev.ergodic.core.StopReason;
import dev.ergodic.core.internal.Stopped;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Shares tasks between the calling thread and its helpers, and leaves no thread behind. */
public final class Workers implements AutoCloseable {
    /** Waking a thread costs about this much, so it does not pay for less work. */
    private static final long WAKE_NANOS = 40_000;

    private final int threads;
    private final StopSignal signal;
    private final List<Thread> ownThreads = Collections.synchronizedList(new ArrayList<>());
    private @Nullable Executor executor;
    private @Nullable ExecutorService ownPool;
    private long lastWorkNanos = Long.MAX_VALUE;

    public Workers(int threads, @Nullable Executor executor, StopSignal signal) {
        this.threads = threads;
        this.executor = executor;
        this.signal = signal;
    }

    int threads() {
        return threads;
    }

    /** Runs every task, and returns or throws only when none is running. */
    void run(int count, IntConsumer task) {
        long start = System.nanoTime();
        Batch batch = new Batch(count, task);
        // Work that was tiny last time starts alone, and gets helpers as soon as it turns out not to be.
        if (lastWorkNanos < WAKE_NANOS) {
            boolean more = true;
            while (more && System.nanoTime() - start < WAKE_NANOS) {
                more = batch.runNext();
            }
        }
        int helpers = Math.min(threads, count - batch.next.get()) - 1;
        enlist(helpers, batch);
        batch.run();
        lastWorkNanos = System.nanoTime() - start;
        batch.await();
    }

    private void enlist(int helpers, Batch batch) {
        try {
            for (int i = 0; i < helpers; i++) {
                executor().execute(batch);
            }
        } catch (RejectedExecutionException full) {
            System.getLogger(Workers.class.getName())
                    .log(System.Logger.Level.DEBUG, "The executor is full; the calling thread does the work", full);
        }
    }

    private Executor executor() {
        if (executor == null) {
            ownPool = Executors.newFixedThreadPool(threads - 1, work -> {
                Thread thread = Thread.ofPlatform()
                        .name("ergodic-worker-" + ownThreads.size())
                        .daemon()
                        .unstarted(work);
                ownThreads.add(thread);
                return thread;
            });
            executor = ownPool;
        }
        return executor;
    }

    @Override
    public void close() {
        if (ownPool == null) {
            return;
        }
        ownPool.shutdownNow();
        boolean interrupted = false;
        for (Thread thread : List.copyOf(ownThreads)) {
            while (thread.isAlive()) {
                try {
                    thread.join();
                } catch (InterruptedException _) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Tasks that threads claim one at a time. A helper that arrives late finds nothing to do. */
    private final class Batch implements Runnable {
        private final int count;
        private final IntConsumer task;
        private final AtomicInteger next = new AtomicInteger();
        private final Semaphore done = new Semaphore(0);
        private final AtomicReference<@Nullable Throwable> thrown = new AtomicReference<>();

        Batch(int count, IntConsumer task) {
            this.count = count;
            this.task = task;
        }

        @Override
        public void run() {
            boolean more = true;
            while (more) {
                more = runNext();
            }
        }

        boolean runNext() {
            int index = next.getAndIncrement();
            if (index >= count) {
                return false;
            }
            try {
                signal.check();
                task.accept(index);
            } catch (Stopped stopped) {
                thrown.compareAndSet(null, stopped);
            } catch (Throwable failure) {
                thrown.updateAndGet(first -> first == null || first instanceof Stopped ? failure : first);
                signal.stop(StopReason.FAILED);
            } finally {
                done.release();
            }
            return true;
        }

        void await() {
            done.acquireUninterruptibly(count);
            Throwable failure = thrown.get();
            if (failure instanceof RuntimeException exception) {
                throw exception;
            }
            if (failure instanceof Error error) {
                throw error;
            }
            if (failure != null) {
                throw new UndeclaredThrowableException(failure, failure.toString());
            }
        }
    }
}
