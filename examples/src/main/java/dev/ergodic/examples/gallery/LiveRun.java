package dev.ergodic.examples.gallery;

import dev.ergodic.core.Plan;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunHandle;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A real run that moves only when the page asks. In between, its thread waits in the listener and uses no CPU. */
final class LiveRun {
    /** A request gets what could be done in this time, if that is less than it asked for. */
    private static final long SLICE_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final int PATIENCE_SECONDS = 10;
    /** Summaries grow dear, so they get about one part in this many of the time. */
    private static final int APPRAISAL_SHARE = 8;

    private final Landscape landscape;
    private final Sketch sketch;
    private final RunHandle<?> handle;
    /** Guards the fields below, and the sketch: the run writes to that only while it is moving. */
    private final Object gate = new Object();

    private boolean moving = true;
    private boolean ended;
    private boolean closed;
    private String failure = "";
    private boolean countsWarmup;
    private long goal;
    private long sliceEnd;
    private long shownWithWarmup;
    private long shown;
    private long nextAppraisal = System.nanoTime();

    /** The appraisal is left out if it is not due, and the failure is empty if there is none. */
    record Report(
            Sketch.News news,
            Sketch.Totals totals,
            @Nullable Appraisal appraisal,
            boolean ended,
            String failure) {}

    @SuppressWarnings("FutureReturnValueIgnored") // The callback has no outcome.
    LiveRun(Plan<?> plan, Landscape landscape, Executor executor) {
        this.landscape = landscape;
        sketch = new Sketch(landscape);
        handle = plan.chains(1)
                .observer(sketch)
                .listener(this::waitUnlessWanted)
                .executor(executor)
                .start();
        handle.toCompletableFuture().whenComplete((_, thrown) -> end(thrown));
    }

    /** Makes up to this many iterations, and reports. With none, it only brings the appraisal up to date. */
    synchronized Report advance(int iterations, boolean showsWarmup) throws InterruptedException {
        synchronized (gate) {
            awaitStandstill();
            countsWarmup = showsWarmup;
            goal = (showsWarmup ? shownWithWarmup : shown) + iterations;
            sliceEnd = System.nanoTime() + SLICE_NANOS;
            moving = !ended && wanted();
            gate.notifyAll();
            awaitStandstill();
            shown = sketch.iterations(false);
            shownWithWarmup = sketch.iterations(true);
            return new Report(sketch.takeNews(), sketch.totals(), appraise(iterations == 0 || ended), ended, failure);
        }
    }

    void close() {
        synchronized (gate) {
            closed = true;
            // Cancelled first, so that the run cannot slip on once it is let go.
            handle.cancel();
            gate.notifyAll();
        }
    }

    private @Nullable Appraisal appraise(boolean regardless) {
        long start = System.nanoTime();
        if (closed || !failure.isEmpty() || (!regardless && start - nextAppraisal < 0)) {
            return null;
        }
        Appraisal appraisal = Appraisal.of(handle.snapshot(), landscape.target);
        nextAppraisal = start + APPRAISAL_SHARE * (System.nanoTime() - start);
        return appraisal;
    }

    private boolean wanted() {
        return sketch.iterations(countsWarmup) < goal && System.nanoTime() - sliceEnd < 0;
    }

    private void awaitStandstill() throws InterruptedException {
        // Counted in short waits and not by the clock, so that a machine which has slept does not end the run.
        for (int waits = 0; moving && !ended; waits++) {
            if (waits == 10 * PATIENCE_SECONDS) {
                close();
                throw new IllegalStateException("One step took over " + PATIENCE_SECONDS + " s, so the run was ended.");
            }
            gate.wait(100);
        }
    }

    private void waitUnlessWanted(Progress progress) {
        synchronized (gate) {
            if (progress.last() || closed || wanted()) {
                return;
            }
            moving = false;
            gate.notifyAll();
            try {
                while (!moving && !closed) {
                    gate.wait();
                }
                moving = true;
            } catch (InterruptedException stopsTheRun) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void end(@Nullable Throwable thrown) {
        synchronized (gate) {
            Throwable cause = thrown instanceof CompletionException ? thrown.getCause() : thrown;
            failure = cause == null ? "" : cause.getMessage() == null ? cause.toString() : cause.getMessage();
            ended = true;
            gate.notifyAll();
        }
    }
}
