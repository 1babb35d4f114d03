package dev.ergodic.core;

import java.time.Duration;

/**
 * What the runner knows about a run of any method.
 *
 * @param seed the seed that was given or drawn
 * @param stopReason why the run ended
 * @param densityEvaluations calls for the log density alone, warm-up included
 * @param gradientEvaluations calls for a gradient, warm-up included
 * @param elapsed the time from start to end
 */
public record RunRecord(
        long seed, StopReason stopReason, long densityEvaluations, long gradientEvaluations, Duration elapsed) {
    /** The record of draws that were made elsewhere. */
    public static final RunRecord NONE = new RunRecord(0, StopReason.COMPLETED, 0, 0, Duration.ZERO);
}
