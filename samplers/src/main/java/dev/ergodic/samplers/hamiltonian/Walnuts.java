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
 * The within-orbit adaptive leapfrog No-U-Turn sampler (Bou-Rabee, Carpenter, Kleppe and Liu 2025). It is {@link Nuts},
 * except that each step is halved as often as it takes to keep the energy error within a small tolerance. So it enters
 * the deep neck of a funnel, where NUTS diverges, and needs only gradients.
 *
 * <p>The step size is that of an unhalved step, and the reported acceptance counts a halved step as a rejection.
 */
public final class Walnuts implements MarkovSampler<GradientLogDensity>, Tunable<Walnuts> {
    private final Warmup warmup;
    private final int maxDepth;
    private final int maxHalvings;
    private final double tolerance;

    private Walnuts(Warmup warmup, int maxDepth, int maxHalvings, double tolerance) {
        this.warmup = warmup;
        this.maxDepth = maxDepth;
        this.maxHalvings = maxHalvings;
        this.tolerance = tolerance;
    }

    /** Tunes the step size to an acceptance of 0.8 and learns the metric. The tolerance is 1, with up to 15 halvings. */
    public static Walnuts defaults() {
        return new Walnuts(Warmup.withGradients().metric(Metrics.automatic()).lengthFactor(3), 10, 15, 1);
    }

    /** Limits a trajectory to 2^depth − 1 steps, not counting their halves. Default 10. */
    public Walnuts maxDepth(int depth) {
        return new Walnuts(warmup, NutsKernel.checkDepth(depth), maxHalvings, tolerance);
    }

    /** Splits a step into at most 2^count leapfrog steps. One that needs more is a divergence. */
    public Walnuts maxHalvings(int count) {
        return new Walnuts(warmup, maxDepth, HalvingFlow.checkHalvings(count), tolerance);
    }

    /** Halves a step until its energy error is at most this. */
    public Walnuts tolerance(double energyError) {
        return new Walnuts(warmup, maxDepth, maxHalvings, Require.positive("tolerance", energyError));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Walnuts warmup(Warmup replacement) {
        return new Walnuts(replacement, maxDepth, maxHalvings, tolerance);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        Flow flow = new HalvingFlow(density, tuning, new HalvingFlow.Rule(maxHalvings, tolerance, true));
        return SettlingKernel.before(new NutsKernel(density, flow, tuning, maxDepth), density, tuning, warmup);
    }
}
