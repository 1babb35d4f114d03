package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;

/**
 * The Metropolis-adjusted Langevin algorithm (Roberts and Tweedie 1996). With step size σ it proposes x + ½σ²∇log p(x) +
 * σξ in the metric's coordinates, at the cost of one gradient.
 */
public final class Mala implements MarkovSampler<GradientLogDensity>, Tunable<Mala> {
    private final Warmup warmup;

    private Mala(Warmup warmup) {
        this.warmup = warmup;
    }

    /** Tunes the step size to an acceptance of 0.574 (Roberts and Rosenthal 1998), and learns the metric. */
    public static Mala defaults() {
        return new Mala(Warmup.withGradients()
                .metric(Metrics.automatic())
                .targetAcceptance(0.574)
                .lengthFactor(8));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Mala warmup(Warmup replacement) {
        return new Mala(replacement);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        Leapfrog leapfrog = new Leapfrog(density, tuning);
        PhasePoint state = new PhasePoint(density.dimension());
        // One leapfrog step is the Langevin proposal, and its energy error is the Hastings ratio.
        Kernel kernel = (point, random, stats) -> {
            leapfrog.launch(point, random, state);
            double startEnergy = state.energy();
            leapfrog.step(state, tuning.stepSize());
            if (stats.accept(startEnergy - state.energy(), random)) {
                state.storeIn(point);
            }
        };
        return SettlingKernel.before(kernel, density, tuning, warmup);
    }
}
