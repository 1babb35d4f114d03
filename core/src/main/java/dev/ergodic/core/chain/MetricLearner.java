package dev.ergodic.core.chain;

/** Fits a metric to recent warm-up draws. A learner is an immutable value. */
@FunctionalInterface
public interface MetricLearner {
    /** Returns the metric to use next, which is {@code current} if the window says too little. */
    Metric fit(Window window, Metric current);

    /** Returns whether it reads the window's draws, not only their variances. */
    default boolean needsDraws() {
        return false;
    }

    /** Returns the learner that scales each coordinate by {@link Window#scales}. */
    static MetricLearner diagonal() {
        return (window, current) -> Metric.diagonal(window.scales(current));
    }
}
