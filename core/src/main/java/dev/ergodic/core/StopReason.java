package dev.ergodic.core;

/** Why a run ended. */
public enum StopReason {
    /** It did all that was asked. */
    COMPLETED,
    /** The time limit passed. */
    TIME_LIMIT,
    /** The calling thread was interrupted. */
    INTERRUPTED,
    /** A {@link SamplingException} ended it. */
    FAILED
}
