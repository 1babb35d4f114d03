package dev.ergodic.core;

/** A log density that is a prior plus one term for each data row, whose gradient can be estimated from a few rows. */
public interface MinibatchLogDensity extends GradientLogDensity {
    /**
     * Returns the number of data rows.
     *
     * @throws UnsupportedOperationException naming the cause, if the rows cannot be taken apart
     */
    int rowCount();

    /**
     * Overwrites {@code gradient} with ∇log prior + (rowCount / rows.length)·Σ ∇log likelihood over {@code rows}, which
     * may repeat. The cost must not grow with {@link #rowCount()}.
     */
    void minibatchGradient(double[] x, int[] rows, double[] gradient);
}
