package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.samplers.adapt.Metrics;

/**
 * Hamiltonian Monte Carlo (Duane, Kennedy, Pendleton and Roweth 1987; Neal 2011): leapfrog steps from a fresh momentum,
 * then a Metropolis test. A trajectory of L steps costs L gradients, or fewer if it diverges.
 *
 * <p>The textbook form is {@code Hmc.defaults().unitMetric().stepSize(0.1).steps(37)}.
 */
public final class Hmc extends PathSampler<Hmc> implements MarkovSampler<GradientLogDensity> {
    private Hmc(Warmup warmup, PathRule path) {
        super(warmup, path);
    }

    /** Tunes the step size to an acceptance of 0.8, and learns the metric and a jittered path length. */
    public static Hmc defaults() {
        return new Hmc(Warmup.withGradients().metric(Metrics.automatic()).lengthFactor(2), PathRule.LEARNED);
    }

    @Override
    Hmc with(Warmup warmup, PathRule path) {
        return new Hmc(warmup, path);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        return SettlingKernel.before(
                new PathKernel(new Leapfrog(density, tuning), tuning, path()), density, tuning, warmup());
    }
}
