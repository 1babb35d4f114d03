package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;

/**
 * The Barker proposal (Livingstone and Zanella 2022). Each coordinate takes a normal step, and the gradient only chooses
 * its sign, so a steep gradient cannot throw the chain far. A step costs one gradient.
 */
public final class Barker implements MarkovSampler<GradientLogDensity>, Tunable<Barker> {
    private final Warmup warmup;

    private Barker(Warmup warmup) {
        this.warmup = warmup;
    }

    /** Tunes the step size to an acceptance of 0.574 (Vogrinc, Livingstone and Zanella 2023), and learns the metric. */
    public static Barker defaults() {
        return new Barker(Warmup.withGradients()
                .metric(Metrics.automatic())
                .targetAcceptance(0.574)
                .lengthFactor(8));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Barker warmup(Warmup replacement) {
        return new Barker(replacement);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        return SettlingKernel.before(new BarkerKernel(density, tuning), density, tuning, warmup);
    }
}
