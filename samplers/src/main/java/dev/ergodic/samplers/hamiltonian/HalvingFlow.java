package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Covers each step with the fewest leapfrog steps, a power of 2, that keep the energy error within a tolerance. The
 * step is blocked if the way back would take fewer, since it could then not be retraced.
 */
final class HalvingFlow implements Flow {
    /** A path that leaves the support after this many sound steps has met a wall, which no halving will get round. */
    private static final int STEPS_TO_TRUST_A_WALL = 16;

    private final Leapfrog leapfrog;
    private final int maxHalvings;
    private final double tolerance;
    private final PhasePoint trial;
    private boolean blocked;
    private boolean metWall;
    private int leapfrogSteps;
    private double acceptanceSum;

    HalvingFlow(GradientLogDensity density, Tuning tuning, int maxHalvings, double tolerance) {
        this.maxHalvings = maxHalvings;
        this.tolerance = tolerance;
        leapfrog = new Leapfrog(density, tuning);
        trial = new PhasePoint(density.dimension());
    }

    @Override
    public void launch(Point point, UniformRandomProvider random, PhasePoint state) {
        leapfrog.launch(point, random, state);
        leapfrogSteps = 0;
        acceptanceSum = 0;
    }

    @Override
    public void step(PhasePoint state, double size) {
        blocked = false;
        double error = attempt(state, size, 0);
        acceptanceSum += Math.exp(-error);
        int halvings = 0;
        while (error > tolerance) {
            if (metWall || ++halvings > maxHalvings) {
                state.logDensity = Double.NEGATIVE_INFINITY;
                return;
            }
            error = attempt(state, size, halvings);
        }
        state.copyFrom(trial);
        for (int fewer = 0; fewer < halvings && !blocked; fewer++) {
            blocked = attempt(state, -size, fewer) <= tolerance || metWall;
        }
    }

    @Override
    public boolean blocked() {
        return blocked;
    }

    @Override
    public double acceptanceSum(double ofTheStates) {
        return acceptanceSum;
    }

    @Override
    public void report(Stats stats, int steps, double energy) {
        stats.reportTrajectory(leapfrogSteps, energy);
    }

    /** Takes 2^halvings leapfrog steps to {@link #trial}, and returns the size of the energy error. */
    private double attempt(PhasePoint from, double size, int halvings) {
        trial.copyFrom(from);
        double startEnergy = from.energy();
        double error = 0;
        metWall = false;
        int count = 1 << halvings;
        for (int i = 0; i < count; i++) {
            leapfrog.step(trial, size / count);
            leapfrogSteps++;
            double rise = trial.energy() - startEnergy;
            if (!(rise <= Leapfrog.DIVERGENCE)) {
                metWall = i >= STEPS_TO_TRUST_A_WALL && error <= tolerance && trial.outsideSupport();
                return Double.POSITIVE_INFINITY;
            }
            error = Math.abs(rise);
        }
        return error;
    }
}
