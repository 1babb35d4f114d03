package dev.ergodic.core;

/** Why a run ended. */
public enum StopReason {
    /** It did all that was asked. */
    COMPLETED,
    /** It reached the effective sample size of {@link Plan#untilEss}. */
    ESS_REACHED,
    /** It reached the ceiling of {@link Plan#untilEss} first. */
    DRAW_CEILING,
    /** {@link Plan#untilEss} needed more draws than the heap can hold. */
    HEAP_LIMIT,
    /** The time limit passed. */
    TIME_LIMIT,
    /** The calling thread was interrupted. */
    INTERRUPTED,
    /** {@link RunHandle#cancel()} was called. */
    CANCELLED,
    /** A {@link SamplingException} ended it. */
    FAILED,
    /** It has not ended: the result is a snapshot. */
    RUNNING
}
