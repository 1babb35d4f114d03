package dev.ergodic.core;

import java.util.List;

/** What every run returns. A result is immutable. */
public interface Result {
    /** Returns the names of the variables that were kept. */
    List<String> names();

    /** Returns estimates of every variable, with the verdict on whether to trust them. */
    Summary summary();

    /** Returns the runner's record. */
    RunRecord run();

    /** Returns the seed, with which the run can be repeated. */
    default long seed() {
        return run().seed();
    }

    /** Returns why the run ended. */
    default StopReason stopReason() {
        return run().stopReason();
    }

    /** Returns the number of calls for the log density alone, warm-up included. */
    default long densityEvaluations() {
        return run().densityEvaluations();
    }

    /** Returns the number of calls for a gradient, warm-up included. */
    default long gradientEvaluations() {
        return run().gradientEvaluations();
    }
}
