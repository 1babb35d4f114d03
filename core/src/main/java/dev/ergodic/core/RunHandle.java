package dev.ergodic.core;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * A run that goes on in the background, from {@link Plan#start()}. Any thread may use the handle. Closing it cancels the
 * run and waits for its end, so that in a {@code try} block no work outlives the request.
 *
 * @param <R> what the run returns
 */
public final class RunHandle<R extends Result> implements AutoCloseable {
    private final Runner<R> runner;
    private final CompletableFuture<R> outcome = new CompletableFuture<>();
    private final AtomicBoolean begun = new AtomicBoolean();

    private RunHandle(Runner<R> runner) {
        this.runner = runner;
    }

    static <R extends Result> RunHandle<R> start(Runner<R> runner, @Nullable Executor executor) {
        RunHandle<R> handle = new RunHandle<>(runner);
        try {
            if (executor == null) {
                Thread.ofPlatform().name("ergodic-run").daemon(false).start(handle::runOnce);
            } else {
                executor.execute(handle::runOnce);
            }
        } catch (RuntimeException | Error refused) {
            handle.cancel();
            throw refused;
        }
        return handle;
    }

    /** Stops the run within about one evaluation of the density. Its result then holds the draws so far. */
    public void cancel() {
        runner.cancel();
        // A run that is still in the executor's queue need not wait its turn to end.
        runOnce();
    }

    /** Returns whether the run has ended, in whatever way. */
    public boolean isDone() {
        return outcome.isDone();
    }

    /** Returns the latest progress, at once. */
    public Progress progress() {
        return runner.progress();
    }

    /**
     * Returns the draws so far, with {@link StopReason#RUNNING} until the run has ended. It waits for the piece of work
     * in hand, which is about a quarter of a second at most or else one step, and has no effect on the draws.
     */
    public R snapshot() {
        return runner.snapshot();
    }

    /**
     * Waits for the result. If this thread is interrupted, it cancels the run, returns the draws so far and stays
     * interrupted.
     *
     * @throws SamplingException as {@link Plan#run()} does
     */
    public R await() {
        try {
            return outcome.get();
        } catch (ExecutionException failed) {
            switch (failed.getCause()) {
                case Error error -> throw error;
                case RuntimeException unchecked -> throw unchecked;
                case null, default -> throw new CompletionException(failed);
            }
        } catch (InterruptedException interrupted) {
            try {
                close();
                return await();
            } finally {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Returns the result as a future. Cancelling the future cancels the run, whose draws {@link #await()} still has. */
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has no outcome.
    public CompletableFuture<R> toCompletableFuture() {
        CompletableFuture<R> future = outcome.copy();
        future.whenComplete((_, _) -> cancel());
        return future;
    }

    /** Cancels the run if it is still going, and waits until it has ended. */
    @Override
    public void close() {
        cancel();
        outcome.handle((_, _) -> true).join();
    }

    private void runOnce() {
        if (begun.compareAndSet(false, true)) {
            try {
                outcome.complete(runner.run());
            } catch (Throwable failure) {
                outcome.completeExceptionally(failure);
            }
        }
    }
}
