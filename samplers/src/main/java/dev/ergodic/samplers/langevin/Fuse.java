package dev.ergodic.samplers.langevin;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.internal.NutsFirst;
import java.util.List;

/**
 * FUSE (Sharrock and Nemeth 2025): {@link Ula} with a step that sets itself, to the distance travelled over the root of
 * the summed squared gradients. The step decays as t^(−½), and the bias with it; the summary says that some is left.
 */
public final class Fuse implements ChainSampler<GradientLogDensity> {
    private final int particles;
    private final int stepsPerDraw;
    private final boolean learnsMetric;

    private Fuse(int particles, int stepsPerDraw, boolean learnsMetric) {
        this.particles = particles;
        this.stepsPerDraw = stepsPerDraw;
        this.learnsMetric = learnsMetric;
    }

    /** Takes its metric from a warm-up with NUTS, moves one particle for each chain, and keeps every 100th step. */
    public static Fuse defaults() {
        return new Fuse(1, 100, true);
    }

    /** Lets this many particles in each chain share one step size, which steadies it. The first gives the draws. */
    public Fuse particles(int count) {
        return new Fuse(Require.atLeast("particles", count, 1), stepsPerDraw, learnsMetric);
    }

    /** Sets the number of steps between draws. */
    public Fuse stepsPerDraw(int steps) {
        return new Fuse(particles, Require.atLeast("stepsPerDraw", steps, 1), learnsMetric);
    }

    /** Runs FUSE from the start, in the target's own units, as the paper does. */
    public Fuse unitMetric() {
        return new Fuse(particles, stepsPerDraw, false);
    }

    @Override
    public Warmup warmup() {
        return learnsMetric
                ? Nuts.defaults().warmup()
                : Warmup.withGradients().unitMetric().fixedStepSize(FuseKernel.FIRST_DISTANCE);
    }

    @Override
    public List<Problem> caveats() {
        return List.of(LangevinKernel.BIASED);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        Kernel fuse = new FuseKernel(density, tuning, particles, stepsPerDraw);
        return learnsMetric ? new NutsFirst(density, tuning, () -> {}, fuse) : fuse;
    }
}
