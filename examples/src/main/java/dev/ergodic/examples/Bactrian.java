package dev.ergodic.examples;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;

/**
 * A sampler written from outside the library: Metropolis with the two-humped steps of Yang and Rodríguez (2013),
 * "Searching for efficient Markov chain Monte Carlo proposal kernels", which waste no time on tiny moves.
 */
public final class Bactrian implements MarkovSampler<LogDensity> {
    private static final double HUMP = 0.95;
    private static final double SPREAD = Math.sqrt(1 - HUMP * HUMP);

    @Override
    public Kernel kernel(LogDensity density, Tuning tuning) {
        double[] direction = new double[density.dimension()];
        double[] proposal = new double[density.dimension()];
        return (point, random, stats) -> {
            for (int i = 0; i < direction.length; i++) {
                direction[i] = (random.nextBoolean() ? HUMP : -HUMP) + SPREAD * Variates.normal(random);
            }
            tuning.metric().step(point.position(), tuning.stepSize(), direction, proposal);
            double logDensity = density.logDensity(proposal);
            if (stats.accept(logDensity - point.logDensity(density), random)) {
                point.moveTo(proposal, logDensity);
            }
        };
    }
}
