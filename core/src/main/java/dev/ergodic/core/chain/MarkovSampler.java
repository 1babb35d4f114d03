package dev.ergodic.core.chain;

import dev.ergodic.core.LogDensity;

/**
 * A chain sampler whose kernel leaves invariant whichever density it is handed, so that it can also serve inside
 * tempering, SMC and Gibbs sampling.
 *
 * @param <D> what the kernel needs from the density
 */
public interface MarkovSampler<D extends LogDensity> extends ChainSampler<D> {}
