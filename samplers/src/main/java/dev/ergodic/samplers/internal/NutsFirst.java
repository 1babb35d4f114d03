package dev.ergodic.samplers.internal;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Lets NUTS do the warm-up for a method that has no acceptance to tune by. The method then finds a good metric in the
 * tuning, and a leapfrog step size that tells it the largest curvature.
 */
public final class NutsFirst implements Kernel {
    private final Kernel nuts;
    private final Kernel kernel;
    private final Tuning tuning;
    private final Runnable handOver;
    private boolean handedOver;

    /** Runs NUTS until warm-up is over, then {@code handOver} once, and {@code kernel} from there on. */
    public NutsFirst(GradientLogDensity density, Tuning tuning, Runnable handOver, Kernel kernel) {
        nuts = Nuts.defaults().kernel(density, tuning);
        this.kernel = kernel;
        this.tuning = tuning;
        this.handOver = handOver;
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        if (tuning.phase() != Tuning.Phase.SAMPLING) {
            nuts.step(point, random, stats);
            return;
        }
        if (!handedOver) {
            handOver.run();
            handedOver = true;
        }
        kernel.step(point, random, stats);
    }

    @Override
    public Optional<Metric> approach(Point start) {
        return nuts.approach(start);
    }

    @Override
    public void persist(Archive archive) {
        handedOver = archive.carry(handedOver);
        kernel.persist(archive);
    }
}
