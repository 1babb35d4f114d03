package dev.ergodic.core;

import java.lang.reflect.UndeclaredThrowableException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The runner's eyes on one chain or worker. A density that it wraps counts its evaluations, turns NaN into a counted
 * −∞, refuses +∞, and throws {@link Stopped} once the run is to stop.
 */
public final class Watch implements Stateful {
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

    Watch(StopSignal signal, RunObserver observer) {
        this.signal = signal;
        this.observer = observer;
    }

    /** Returns the run's observer, to which this watch shows every evaluation. */
    public RunObserver observer() {
        return observer;
    }

    /** Wraps a density. {@code D} must be one of the ability interfaces of this package. */
    @SuppressWarnings("unchecked") // The wrapper has each of those abilities that the density has.
    public <D extends LogDensity> D wrap(D density) {
        return (D)
                (density instanceof GradientLogDensity differentiable
                        ? new WatchedDensity.Differentiable(differentiable, this)
                        : new WatchedDensity(density, this));
    }

    /** Throws {@link Stopped} if the run is to stop. For long loops that call no wrapped density. */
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

    /** Counts and screens a log density at {@code x} that did not come from a wrapped density. */
    public double countDensity(double logDensity, double[] x) {
        densities++;
        return screen(logDensity, x);
    }

    /** Returns how many values were NaN at a finite position since {@link #forgetNans()}. */
    public long nans() {
        return nans;
    }

    /** Starts the count of NaN values afresh. */
    public void forgetNans() {
        nans = 0;
    }

    /** Returns the problem that this many NaN log densities are, if there were any. */
    public static List<Problem> nanProblems(long count) {
        return count == 0
                ? List.of()
                : List.of(
                        Problem.failure(
                                "The log density was NaN " + count + " times, and those points were rejected.",
                                "Return −∞ outside the support, and look for 0/0, ∞ − ∞ or the log or root of a negative number."));
    }

    /**
     * Returns what to throw when a step has failed, placing the failure at the position that was being evaluated, or
     * else at {@code position}. Throws {@link Stopped} if the failure is only user code reacting to an interrupt.
     */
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
            nans++;
        }
        return Double.NEGATIVE_INFINITY;
    }
}
