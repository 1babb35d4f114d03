package dev.ergodic.benchmarks.features;

/** How the work of a job rightly grows with its size. */
public enum Growth {
    /** The job has no size to choose. */
    NONE,
    LINEAR,
    /** As n log n, like a sort or a Fourier transform. */
    SORTING,
    QUADRATIC,
    CUBIC,
    /** A run needs more evaluations in more dimensions, and each costs more. */
    LINEAR_EVALUATIONS,
    QUADRATIC_EVALUATIONS,
    CUBIC_EVALUATIONS;

    /** Returns the ratio of times that ten times the size justifies, given the ratio of the evaluations made. */
    double ratio(int size, double evaluations) {
        return switch (this) {
            case NONE -> Double.NaN;
            case LINEAR -> 10;
            case SORTING -> 10 * Math.log(10.0 * size) / Math.log(size);
            case QUADRATIC -> 100;
            case CUBIC -> 1000;
            case LINEAR_EVALUATIONS -> 10 * evaluations;
            case QUADRATIC_EVALUATIONS -> 100 * evaluations;
            case CUBIC_EVALUATIONS -> 1000 * evaluations;
        };
    }
}
