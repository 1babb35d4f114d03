package dev.ergodic.core;

import org.apache.commons.rng.UniformRandomProvider;

/** A way to make exact, independent draws. */
@FunctionalInterface
public interface Simulator {
    /** Overwrites {@code x} with a draw, using no randomness but {@code random}. */
    void draw(UniformRandomProvider random, double[] x);
}
