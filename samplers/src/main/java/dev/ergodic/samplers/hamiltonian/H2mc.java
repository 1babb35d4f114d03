package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;
import java.util.OptionalDouble;

/**
 * Hessian-Hamiltonian Monte Carlo (Li, Lehtinen, Ramamoorthi, Jakob and Durand 2015). It proposes from the normal law
 * that Hamiltonian flow gives on the local quadratic model, and applies the full Hastings ratio. A step costs two
 * Hessians and their O(d³) decompositions; over 1000 dimensions are refused.
 *
 * <p>The step size is the time of the flow. At π/2 a normal target gives nearly independent draws, so any larger step
 * counts as π/2. The paper's form is {@code H2mc.defaults().unitMetric().stepSize(Math.PI / 2).spreadLimit(1)}.
 */
public final class H2mc implements MarkovSampler<HessianLogDensity>, Tunable<H2mc> {
    private final Warmup warmup;
    private final OptionalDouble spreadLimit;

    private H2mc(Warmup warmup, OptionalDouble spreadLimit) {
        this.warmup = warmup;
        this.spreadLimit = spreadLimit;
    }

    /** Tunes the time to an acceptance of 0.5, and learns the metric. */
    public static H2mc defaults() {
        return new H2mc(
                Warmup.withGradients()
                        .metric(Metrics.automatic())
                        .targetAcceptance(0.5)
                        .lengthFactor(4),
                OptionalDouble.empty());
    }

    /**
     * Multiplies the proposal by a normal about the current point, of standard deviation σ·sin(time) in the metric's
     * units, which bounds it where the target is flat. The default σ is 2·d^¼, whose cost in acceptance does not grow
     * with d.
     */
    public H2mc spreadLimit(double sigma) {
        return new H2mc(warmup, OptionalDouble.of(Require.positive("spreadLimit", sigma)));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public H2mc warmup(Warmup replacement) {
        return new H2mc(replacement, spreadLimit);
    }

    @Override
    public Kernel kernel(HessianLogDensity density, Tuning tuning) {
        double sigma = spreadLimit.orElse(2 * Math.pow(density.dimension(), 0.25));
        return SettlingKernel.before(new H2mcKernel(density, tuning, sigma), density, tuning, warmup);
    }
}
