package dev.ergodic.samplers.langevin;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Require;
import java.util.function.LongToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;

/** Euler steps x ← x + h·Σ·∇log p + √(2h)·A·ξ, on an exact or an estimated gradient. */
final class LangevinKernel implements Kernel {
    /** The tuned step, for a round target and an exact gradient. It widens a standard deviation by about 1.5%. */
    static final double TUNED_STEP = 0.06;

    static final Problem BIASED = Problem.approximation(
            "Langevin steps without a Metropolis test are biased: on a Gaussian the spread comes out too wide.",
            "Run again with half the step size and compare, or use an exact sampler such as Nuts.");

    static final Incident BLEW_UP = new Incident(
            "left the finite numbers or the support, and were discarded.", "Use a smaller stepSize.", true);
    private static final int MOST_STEPS_PER_DRAW = 1000;

    /** Supplies the whitened gradient at a point, and returns false if the point is outside the support. */
    interface Drift {
        boolean at(Point point, UniformRandomProvider random, double[] white);

        /** Returns whether a step may end at a point, as far as that can be told cheaply. */
        default boolean admits(Point point) {
            return true;
        }
    }

    private final Drift drift;
    private final Tuning tuning;
    private final boolean tuned;
    private final LongToDoubleFunction schedule;
    private final double[] white;
    private final double[] moved;
    private final Point trial;
    private long stepsMade;

    LangevinKernel(Drift drift, Tuning tuning, boolean tuned, LongToDoubleFunction schedule) {
        this.drift = drift;
        this.tuning = tuning;
        this.tuned = tuned;
        this.schedule = schedule;
        white = new double[tuning.metric().dimension()];
        moved = new double[white.length];
        trial = new Point(moved);
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        // Tuned steps are tiny, so a draw is kept once for each unit of time.
        int steps = tuned ? (int) Math.min(MOST_STEPS_PER_DRAW, Math.ceil(1 / tuning.stepSize())) : 1;
        trial.moveTo(point);
        boolean sound = true;
        for (int k = 0; sound && k < steps; k++) {
            double size = tuning.stepSize() * schedule.applyAsDouble(stepsMade + k);
            if (!(size > 0)) {
                Require.positive("the step size that the schedule gives", size);
            }
            sound = drift.at(trial, random, white) && move(size, random);
        }
        stats.reportTrajectory(steps, Double.NaN);
        if (sound && drift.admits(trial)) {
            point.moveTo(trial);
        } else {
            stats.report(BLEW_UP);
        }
        stepsMade += steps;
    }

    @Override
    public void persist(Archive archive) {
        stepsMade = archive.carry(stepsMade);
    }

    private boolean move(double size, UniformRandomProvider random) {
        double noiseOverDrift = Math.sqrt(2 / size);
        for (int i = 0; i < white.length; i++) {
            white[i] += noiseOverDrift * Variates.normal(random);
        }
        tuning.metric().step(trial.position(), size, white, moved);
        trial.moveTo(moved);
        return Vectors.firstNonFinite(moved) < 0;
    }
}
