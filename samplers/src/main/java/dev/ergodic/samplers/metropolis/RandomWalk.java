package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;
import java.util.Arrays;

/**
 * Random-walk Metropolis (Metropolis et al. 1953). By default warm-up learns the covariance of the steps (Haario,
 * Saksman and Tamminen 2001) and then freezes it, so the chain is exact. It needs only the log density, which may have
 * hard boundaries, and some 3d steps for each effective draw in d dimensions. Around a hundred dimensions, the
 * default warm-up is too short to learn strong correlations, and the verdict asks for more.
 */
public final class RandomWalk implements MarkovSampler<LogDensity>, Tunable<RandomWalk> {
    private final Warmup warmup;
    private final boolean uniform;

    private RandomWalk(Warmup warmup, boolean uniform) {
        this.warmup = warmup;
        this.uniform = uniform;
    }

    /** Takes normal steps, learns their shape, and tunes their size to an acceptance of 0.3. */
    public static RandomWalk defaults() {
        return new RandomWalk(Warmup.gradientFree().metric(Metrics.automatic()), false);
    }

    /** Adds N(0, sd²) to each coordinate, and tunes nothing. */
    public static RandomWalk gaussian(double sd) {
        return defaults().unitMetric().stepSize(Require.positive("sd", sd));
    }

    /** Adds a uniform draw from (−halfWidth, halfWidth) to each coordinate, and tunes nothing. */
    public static RandomWalk uniform(double halfWidth) {
        return defaults().uniformSteps().unitMetric().stepSize(Require.positive("halfWidth", halfWidth));
    }

    /** Draws steps uniformly from a box, whose half-width is the step size. */
    public RandomWalk uniformSteps() {
        return new RandomWalk(warmup, true);
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public RandomWalk warmup(Warmup replacement) {
        return new RandomWalk(replacement, uniform);
    }

    @Override
    public Kernel kernel(LogDensity density, Tuning tuning) {
        double[] noise = new double[density.dimension()];
        double[] proposal = new double[noise.length];
        ScaleProbe probe = warmup.learner().isPresent() ? new ScaleProbe(density, tuning) : null;
        RunObserver observer = RunObserver.of(density);
        return (point, random, stats) -> {
            if (probe != null && tuning.phase() == Tuning.Phase.SETTLING) {
                probe.explore(point, random);
            }
            if (uniform) {
                for (int i = 0; i < noise.length; i++) {
                    noise[i] = 2 * random.nextDouble() - 1;
                }
            } else {
                Variates.normals(random, noise);
                if (observer.active()) {
                    observer.shaped(point.position(), covarianceOfSteps(tuning));
                }
            }
            double here = point.logDensity(density);
            tuning.metric().step(point.position(), tuning.stepSize(), noise, proposal);
            double there = density.logDensity(proposal);
            if (stats.accept(there - here, random)) {
                point.moveTo(proposal, there);
            }
        };
    }

    private static double[][] covarianceOfSteps(Tuning tuning) {
        double[][] covariance = tuning.metric().covariance();
        for (double[] row : covariance) {
            Arrays.setAll(row, j -> row[j] * tuning.stepSize() * tuning.stepSize());
        }
        return covariance;
    }
}
