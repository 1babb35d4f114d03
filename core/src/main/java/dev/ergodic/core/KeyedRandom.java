package dev.ergodic.core;

import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * A generator whose output depends only on a seed, a stream (a chain, particle or rung) and an iteration.
 *
 * <p>Re-keying it before every step makes draws independent of threads and pauses, and leaves no state to save.
 */
public final class KeyedRandom extends XoShiRo256PlusPlus {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private final long seed;
    private final ZigguratSampler.NormalizedGaussian normal = ZigguratSampler.NormalizedGaussian.of(this);
    private final ZigguratSampler.Exponential exponential = ZigguratSampler.Exponential.of(this);

    /** Creates a generator at stream 0, iteration 0. */
    public KeyedRandom(long seed) {
        super(0, 0, 0, 0);
        this.seed = mix(seed + GOLDEN_RATIO);
        rekey(0, 0);
    }

    /** Restarts this generator in place at the given key, and returns it. */
    public KeyedRandom rekey(long stream, long iteration) {
        // Each word is a bijection of one more part of the key, so distinct keys give distinct states.
        long ofStream = mix(seed + GOLDEN_RATIO * (stream + 1));
        state0 = mix(ofStream + GOLDEN_RATIO * (iteration + 1));
        state1 = mix(state0 + GOLDEN_RATIO) ^ ofStream;
        state2 = mix(state1 + GOLDEN_RATIO) ^ seed;
        state3 = mix(state2 + GOLDEN_RATIO);
        resetCachedState();
        return this;
    }

    double nextNormal() {
        return normal.sample();
    }

    double nextExponential() {
        return exponential.sample();
    }

    /** Returns a one-to-one hash of the key: Stafford's 13th variant of the 64-bit finaliser. */
    public static long mix(long key) {
        long z = (key ^ (key >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }
}
