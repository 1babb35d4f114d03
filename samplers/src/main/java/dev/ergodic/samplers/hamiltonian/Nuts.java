package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;

/**
 * The No-U-Turn sampler (Hoffman and Gelman 2014), with multinomial selection and the generalised turning criterion
 * (Betancourt 2017). The first choice for any target with a gradient.
 *
 * <p>A step that would be unstable is halved a few times, in the reversible way of {@link Walnuts}, before the
 * trajectory is given up as divergent. Other steps cost nothing more for it.
 */
public final class Nuts implements MarkovSampler<GradientLogDensity>, Tunable<Nuts> {
    /** An energy error that a tuned step all but never makes where the curvature is constant. */
    private static final double TOLERANCE = 5;

    private final Warmup warmup;
    private final int maxDepth;
    private final int maxHalvings;

    private Nuts(Warmup warmup, int maxDepth, int maxHalvings) {
        this.warmup = warmup;
        this.maxDepth = maxDepth;
        this.maxHalvings = maxHalvings;
    }

    /** Tunes the step size to an acceptance of 0.8, chooses and learns its metric, and doubles up to 10 times. */
    public static Nuts defaults() {
        return new Nuts(Warmup.withGradients().metric(Metrics.automatic()), 10, 4);
    }

    /** Limits a trajectory to 2^depth − 1 steps, not counting their halves. */
    public Nuts maxDepth(int depth) {
        return new Nuts(warmup, NutsKernel.checkDepth(depth), maxHalvings);
    }

    /** Splits an unstable step into at most 2^count leapfrog steps. Default 4; with 0 this is the textbook algorithm. */
    public Nuts maxHalvings(int count) {
        return new Nuts(warmup, maxDepth, HalvingFlow.checkHalvings(count));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Nuts warmup(Warmup replacement) {
        return new Nuts(replacement, maxDepth, maxHalvings);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        Flow flow = new HalvingFlow(density, tuning, new HalvingFlow.Rule(maxHalvings, TOLERANCE, false));
        return new NutsKernel(density, flow, tuning, maxDepth);
    }
}
