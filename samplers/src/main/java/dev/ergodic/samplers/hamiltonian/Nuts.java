package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;

/**
 * The No-U-Turn sampler (Hoffman and Gelman 2014), with multinomial selection and the generalised turning criterion
 * (Betancourt 2017). The first choice for any target with a gradient.
 */
public final class Nuts implements MarkovSampler<GradientLogDensity>, Tunable<Nuts> {
    private static final int DEEPEST = 30;

    private final Warmup warmup;
    private final int maxDepth;

    private Nuts(Warmup warmup, int maxDepth) {
        this.warmup = warmup;
        this.maxDepth = maxDepth;
    }

    /** Tunes the step size to an acceptance of 0.8, chooses and learns its metric, and doubles up to 10 times. */
    public static Nuts defaults() {
        return new Nuts(Warmup.withGradients().metric(Metrics.automatic()), 10);
    }

    /** Limits a trajectory to 2^depth − 1 leapfrog steps. */
    public Nuts maxDepth(int depth) {
        Require.that(depth >= 1 && depth <= DEEPEST, "maxDepth must be from 1 to %d, but is %d", DEEPEST, depth);
        return new Nuts(warmup, depth);
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Nuts warmup(Warmup replacement) {
        return new Nuts(replacement, maxDepth);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        return new NutsKernel(density, tuning, maxDepth);
    }
}
