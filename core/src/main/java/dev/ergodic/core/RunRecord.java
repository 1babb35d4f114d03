package dev.ergodic.core;

import java.time.Duration;
import java.util.List;

/**
 * What the runner knows about a run of any method.
 *
 * @param seed the seed that was given or drawn
 * @param stopReason why the run ended
 * @param densityEvaluations calls for the log density alone, warm-up included
 * @param gradientEvaluations calls for a gradient, warm-up included
 * @param elapsed the time from start to end; of a resumed run, from its resumption
 * @param problems what the runner met, such as a failed save. A result lists them in its summary
 */
public record RunRecord(
        long seed,
        StopReason stopReason,
        long densityEvaluations,
        long gradientEvaluations,
        Duration elapsed,
        List<Problem> problems) {
    /** The record of draws that were made elsewhere. */
    public static final RunRecord NONE = new RunRecord(0, StopReason.COMPLETED, 0, 0, Duration.ZERO);

    /** Copies the problems. */
    public RunRecord {
        problems = List.copyOf(problems);
    }

    /** Creates the record of a run that met no problem. */
    public RunRecord(
            long seed, StopReason stopReason, long densityEvaluations, long gradientEvaluations, Duration elapsed) {
        this(seed, stopReason, densityEvaluations, gradientEvaluations, elapsed, List.of());
    }
}
