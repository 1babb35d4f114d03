package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Lets NUTS bring a chain to the bulk of the target before another kernel takes over. Far out, the energy error of any
 * useful step is huge and the curvature is no guide, so most kernels crawl; NUTS only gains from a fall in energy.
 */
record SettlingKernel(Kernel settler, Kernel kernel, Tuning tuning) implements Kernel {
    /** Returns the kernel as it is if the user has fixed the step size, which need not suit NUTS. */
    static Kernel before(Kernel kernel, GradientLogDensity density, Tuning tuning, Warmup warmup) {
        return warmup.tunesStepSize()
                ? new SettlingKernel(Nuts.defaults().kernel(density, tuning), kernel, tuning)
                : kernel;
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        (tuning.phase() == Tuning.Phase.SETTLING ? settler : kernel).step(point, random, stats);
    }

    @Override
    public Optional<Metric> approach(Point start) {
        return settler.approach(start);
    }

    @Override
    public void persist(Archive archive) {
        kernel.persist(archive);
    }
}
