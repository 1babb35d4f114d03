package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Moves one coordinate at a time, by steps of widely varying size, early in warm-up. A joint step must suit the
 * narrowest coordinate, so on its own it would never show warm-up that another is a million times wider.
 */
final class ScaleProbe {
    private static final int PROBES = 3;
    /** A step is up to e to this power larger or smaller than the metric's scale. */
    private static final double REACH = 7;

    private final LogDensity density;
    private final Tuning tuning;
    private final double[] proposal;
    /** Kept apart, since the step size is tuned by the joint steps alone. */
    private final Stats ignored = new Stats();

    ScaleProbe(LogDensity density, Tuning tuning) {
        this.density = density;
        this.tuning = tuning;
        proposal = new double[density.dimension()];
    }

    void explore(Point point, UniformRandomProvider random) {
        for (int probe = 0; probe < PROBES; probe++) {
            double here = point.logDensity(density);
            int i = random.nextInt(proposal.length);
            double size = tuning.metric().scale(i) * Math.exp(REACH * (2 * random.nextDouble() - 1));
            Vectors.copy(point.position(), proposal);
            proposal[i] += size * Variates.normal(random);
            double there = density.logDensity(proposal);
            ignored.clear();
            if (ignored.accept(there - here, random)) {
                point.moveTo(proposal, there);
            }
        }
    }
}
