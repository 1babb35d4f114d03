package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Approximation;
import dev.ergodic.core.EllipticalReference;
import dev.ergodic.core.Problem;
import dev.ergodic.core.WeightedDraws;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The result of {@link Laplace}: draws in natural units, and the normal law behind them in unconstrained coordinates.
 * To ask for that law throws an {@link IllegalStateException} if the run stopped before it was fitted.
 */
public final class LaplaceApproximation extends Approximation {
    private final @Nullable Peak peak;

    LaplaceApproximation(
            WeightedDraws weighted, IntFunction<double[]> positions, List<Problem> problems, @Nullable Peak peak) {
        super(weighted, false, positions, problems);
        this.peak = peak;
    }

    /** Returns the mean of the normal law: the mode in unconstrained coordinates. */
    public double[] centre() {
        return peak().position.clone();
    }

    /** Returns the covariance of the normal law: the inverse of minus the Hessian at the centre. */
    public double[][] covariance() {
        return Arrays.stream(peak().covariance).map(double[]::clone).toArray(double[][]::new);
    }

    /** Returns the normal law itself, which can serve as a proposal or as the easy end of a tempering path. */
    public EllipticalReference normal() {
        return peak().normal();
    }

    /**
     * Returns Laplace's approximation to log Z. That of {@link #weighted()} corrects it, and has an error.
     *
     * @throws IllegalStateException if there is no evidence, as under an improper prior
     */
    public double logEvidence() {
        double refusedIfImproper = weighted().logEvidence();
        return Double.isNaN(refusedIfImproper) ? Double.NaN : peak().height - normal().logDensity(peak().position);
    }

    private Peak peak() {
        if (peak == null) {
            throw new IllegalStateException("the run stopped before the normal law was fitted");
        }
        return peak;
    }
}
