package dev.ergodic.samplers.langevin;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.samplers.adapt.Tunable;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.internal.NutsFirst;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The unadjusted Langevin algorithm (Roberts and Tweedie 1996): x ← x + h·∇log p + √(2h)·ξ. It is biased, and its
 * summary says so: on N(0, 1) its variance is 1/(1 − h/2).
 */
public final class Ula implements ChainSampler<GradientLogDensity>, Tunable<Ula> {
    private final Warmup warmup;

    private Ula(Warmup warmup) {
        this.warmup = warmup;
    }

    /**
     * Warms up with NUTS, takes its metric and a step h well inside its stable range, and keeps a draw every 1/h steps.
     * With {@link #stepSize}, which sets h, every step is a draw.
     */
    public static Ula defaults() {
        return new Ula(Nuts.defaults().warmup());
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Ula warmup(Warmup replacement) {
        return new Ula(replacement);
    }

    @Override
    public List<Problem> caveats() {
        return List.of(LangevinKernel.BIASED);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        Kernel langevin = new LangevinKernel(new ExactDrift(density, tuning), tuning, warmup.tunesStepSize(), _ -> 1);
        Runnable shortenStep = () -> tuning.setStepSize(LangevinKernel.TUNED_STEP * Math.pow(tuning.stepSize(), 2));
        return warmup.tunesStepSize() ? new NutsFirst(density, tuning, shortenStep, langevin) : langevin;
    }

    private record ExactDrift(GradientLogDensity density, Tuning tuning) implements LangevinKernel.Drift {
        @Override
        public boolean at(Point point, UniformRandomProvider random, double[] white) {
            tuning.metric().whitenGradient(point.gradient(density), white);
            return admits(point);
        }

        @Override
        public boolean admits(Point point) {
            point.gradient(density);
            return point.logDensity(density) > Double.NEGATIVE_INFINITY;
        }
    }
}
