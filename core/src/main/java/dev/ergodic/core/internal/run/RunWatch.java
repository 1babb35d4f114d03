package dev.ergodic.core.internal.run;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Watch;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The counts of one watch, and its rationing of the clock. */
final class RunWatch implements Watch {
    /** From here on, a sum of squares may overflow. */
    private static final double HUGE = 1e150;

    /** The clock costs as much as a cheap density, so it is read less often while evaluations are this quick. */
    private static final long QUICK_NANOS = 5_000;

    private static final int LONGEST_STRIDE = 16;

    private final StopSignal signal;
    private final RunObserver observer;
    private long densities;
    private long gradients;
    private long nans;
    private int stride = 1;
    private int untilClock;
    private long lastClock;
    private double @Nullable [] failedAt;

    RunWatch(StopSignal signal, RunObserver observer) {
        this.signal = signal;
        this.observer = observer;
    }

    @Override
    public RunObserver observer() {
        return observer;
    }

    @Override
    @SuppressWarnings("unchecked") // The wrapper has each of those abilities that the density has.
    public <D extends LogDensity> D wrap(D density) {
        return (D)
                (density instanceof GradientLogDensity differentiable
                        ? new WatchedDensity.Differentiable(differentiable, this)
                        : new WatchedDensity(density, this));
    }

    @Override
    public void checkStop() {
        if (signal.hasTimeLimit() && --untilClock < 0) {
            long now = signal.elapsedNanos();
            stride = now - lastClock < QUICK_NANOS ? Math.min(2 * stride, LONGEST_STRIDE) : 1;
            untilClock = stride - 1;
            lastClock = now;
            signal.checkNow();
        }
        signal.check();
    }

    @Override
    public double countDensity(double logDensity, double[] x) {
        densities++;
        return screen(logDensity, x);
    }

    @Override
    public long evaluations() {
        return densities + gradients;
    }

    @Override
    public long nans() {
        return nans;
    }

    @Override
    public void forgetNans() {
        nans = 0;
    }

    @Override
    public SamplingException failure(Exception cause, int chain, long iteration, double[] position) {
        if (cause instanceof SamplingException placed) {
            return placed;
        }
        if (cause instanceof InterruptedException || cause.getCause() instanceof InterruptedException) {
            Thread.currentThread().interrupt();
            signal.stop(StopReason.INTERRUPTED);
            signal.check();
        }
        return new SamplingException(cause.toString(), chain, iteration, failedAt == null ? position : failedAt, cause);
    }

    @Override
    public void persist(Archive archive) {
        densities = archive.carry(densities);
        gradients = archive.carry(gradients);
        nans = archive.carry(nans);
    }

    long densityEvaluations() {
        return densities;
    }

    long gradientEvaluations() {
        return gradients;
    }

    double countGradient(double logDensity, double[] x) {
        gradients++;
        return screen(logDensity, x);
    }

    /** A density in another JVM language may throw a checked exception. */
    RuntimeException failedAt(double[] x, Exception cause) {
        failedAt = x.clone();
        return cause instanceof RuntimeException unchecked
                ? unchecked
                : new UndeclaredThrowableException(cause, cause.toString());
    }

    private double screen(double logDensity, double[] x) {
        observer.evaluated(x);
        return logDensity < Double.POSITIVE_INFINITY ? logDensity : reject(logDensity, x);
    }

    private double reject(double logDensity, double[] x) {
        // A path that has left the finite numbers is the sampler's doing, not the density's.
        if (Vectors.firstNonFinite(x) < 0) {
            if (logDensity > 0) {
                throw failedAt(x, new ArithmeticException("the log density is +∞"));
            }
            // So is a point whose squares overflow, such as a draw from a very vague prior.
            nans += Arrays.stream(x).anyMatch(value -> Math.abs(value) > HUGE) ? 0 : 1;
        }
        return Double.NEGATIVE_INFINITY;
    }
}
