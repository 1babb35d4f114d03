package dev.ergodic.core;

import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** Standard variates from any generator. With the runner's generator they allocate nothing and cache nothing. */
public final class Variates {
    private Variates() {}

    /** Returns a draw from N(0, 1). */
    public static double normal(UniformRandomProvider random) {
        return random instanceof KeyedRandom keyed
                ? keyed.nextNormal()
                : ZigguratSampler.NormalizedGaussian.of(random).sample();
    }

    /** Overwrites {@code values} with independent draws from N(0, 1). */
    public static void normals(UniformRandomProvider random, double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = normal(random);
        }
    }

    /** Returns a draw from the exponential law of rate 1. */
    public static double exponential(UniformRandomProvider random) {
        return random instanceof KeyedRandom keyed
                ? keyed.nextExponential()
                : ZigguratSampler.Exponential.of(random).sample();
    }
}
