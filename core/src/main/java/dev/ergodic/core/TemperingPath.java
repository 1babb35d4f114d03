package dev.ergodic.core;

import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The densities reference(x)·exp(β·ℓ(x)), from an easy reference at β = 0 to the target at β = 1. For a model, the
 * reference is the prior and ℓ the log likelihood.
 *
 * <p>A path and the densities that it hands out are, together, used by one thread at a time.
 *
 * @param <D> what the densities along the path can do
 */
public interface TemperingPath<D extends LogDensity> {
    /** Returns the density at {@code beta}, cheaply. At 0 it is the reference, even where ℓ is −∞. */
    D at(double beta);

    /** Returns ℓ(x), the log target minus the log reference. */
    double logLikelihood(double[] x);

    /**
     * Returns why the reference is not a normalised law that can be drawn from, naming the culprit, or nothing if it is
     * one. Only then do {@link #drawReference} and the evidence exist.
     */
    Optional<String> referenceDefect();

    /**
     * Overwrites {@code x} with an exact draw from the reference.
     *
     * @throws IllegalStateException if there is a {@link #referenceDefect()}
     */
    void drawReference(UniformRandomProvider random, double[] x);
}
