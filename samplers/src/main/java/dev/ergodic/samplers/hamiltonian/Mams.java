package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;

/**
 * The Metropolis-adjusted microcanonical sampler (Robnik, Cohn-Gordon and Seljak 2025). The particle keeps a constant
 * speed and the gradient only steers it, so a steep gradient cannot make it run away. It needs two dimensions or more.
 *
 * <p>The speed is √d, that of a typical particle in {@link Hmc}, so step size and path length mean the same for both.
 * Multiply them by √d to get the paper's, which are distances.
 */
public final class Mams extends PathSampler<Mams> implements MarkovSampler<GradientLogDensity> {
    private Mams(Warmup warmup, PathRule path) {
        super(warmup, path);
    }

    /** Tunes the step size to an acceptance of 0.9, and learns the metric and a jittered path length. */
    public static Mams defaults() {
        return new Mams(
                Warmup.withGradients()
                        .metric(Metrics.automatic())
                        .targetAcceptance(0.9)
                        .lengthFactor(2),
                PathRule.LEARNED);
    }

    @Override
    Mams with(Warmup warmup, PathRule path) {
        return new Mams(warmup, path);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        Require.that(
                density.dimension() >= 2,
                "Mams needs at least 2 dimensions, but the target has %d: use Nuts or Hmc",
                density.dimension());
        return SettlingKernel.before(
                new PathKernel(new IsokineticFlow(density, tuning), tuning, path()), density, tuning, warmup());
    }
}
