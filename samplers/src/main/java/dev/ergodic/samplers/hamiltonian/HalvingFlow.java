package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Require;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Covers each step with the fewest leapfrog steps, a power of 2, that are sound: they keep the energy error within a
 * tolerance, and none is too long for the curvature that it meets. The step is blocked if the way back would take
 * fewer, since it could then not be retraced. A step that is sound as it stands costs one gradient, as a leapfrog's does.
 */
final class HalvingFlow implements Flow {
    /**
     * When to halve a step.
     *
     * @param most the limit on halvings
     * @param tolerance the largest sound energy error
     * @param strict whether an error beyond the tolerance is never let through. Otherwise the finest steps are taken as
     *     they come, so that a jump in the density can be crossed, and a chain that is settling halves none.
     */
    record Rule(int most, double tolerance, boolean strict) {}

    private static final int MOST_HALVINGS = 20;
    /** A path that leaves the support after this many sound steps has met a wall, which no halving will get round. */
    private static final int STEPS_TO_TRUST_A_WALL = 16;
    /**
     * The largest sound product of the squared step and the curvature. The leapfrog is unstable from 4. The energy error
     * shows that only now and then, as it oscillates, so by itself it would block most steps at the mouth of a neck.
     */
    private static final double STIFFNESS = 3;

    private final Leapfrog leapfrog;
    private final Tuning tuning;
    private final Rule rule;
    private final PhasePoint trial;
    private final PhasePoint previous;
    private int mostHalvings;
    private int leapfrogSteps;
    private int steps;
    private int halvedSteps;
    private boolean blocked;
    /** Whether a whole step has diverged at something that halving cannot resolve, even if its halves got past. */
    private boolean unresolved;

    // What the last attempt found.
    private double energyError;
    private boolean stiff;
    private boolean metWall;

    HalvingFlow(GradientLogDensity density, Tuning tuning, Rule rule) {
        this.tuning = tuning;
        this.rule = rule;
        leapfrog = new Leapfrog(density, tuning);
        trial = new PhasePoint(density.dimension());
        previous = new PhasePoint(density.dimension());
    }

    static int checkHalvings(int count) {
        Require.that(
                count >= 0 && count <= MOST_HALVINGS,
                "maxHalvings must be from 0 to %d, but is %d",
                MOST_HALVINGS,
                count);
        return count;
    }

    @Override
    public void launch(Point point, UniformRandomProvider random, PhasePoint state) {
        leapfrog.launch(point, random, state);
        mostHalvings = tuning.phase() == Tuning.Phase.SETTLING && !rule.strict() ? 0 : rule.most();
        leapfrogSteps = 0;
        steps = 0;
        halvedSteps = 0;
        unresolved = false;
    }

    /** The usual step is kept free of loops, which halves the time that the JIT compiler spends on it. */
    @Override
    public void step(PhasePoint state, double size) {
        steps++;
        blocked = false;
        beginAttempt(state, size);
        if (sound()) {
            state.swapWith(trial);
        } else {
            halve(state, size);
        }
    }

    @Override
    public boolean blocked() {
        return blocked;
    }

    /** A halved step counts as a rejection, or tuning would lengthen the step until every one was halved. */
    @Override
    public double acceptanceSum(double ofTheStates) {
        return ofTheStates * (steps - halvedSteps) / steps;
    }

    @Override
    public void report(Stats stats, int wholeSteps, double energy) {
        stats.reportTrajectory(leapfrogSteps, energy);
        if (halvedSteps > 0 && !rule.strict()) {
            stats.reportInstability();
        }
        if (unresolved) {
            stats.reportDivergence();
        }
    }

    /** Makes a step that has just proved unsound as a whole. */
    private void halve(PhasePoint state, double size) {
        boolean wholeDiverged = diverged();
        boolean spike = landedOnSpike(state);
        int halvings = 0;
        boolean done = false;
        while (!done && halvings < mostHalvings) {
            done = attempt(state, size, ++halvings) || metWall;
        }
        state.swapWith(trial);
        halvedSteps += halvings > 0 ? 1 : 0;
        unresolved |= wholeDiverged && (spike || !sound());
        if (diverged() || (rule.strict() && Math.abs(energyError) > rule.tolerance())) {
            state.logDensity = Double.NEGATIVE_INFINITY;
            return;
        }
        for (int fewer = 0; fewer < halvings && !blocked; fewer++) {
            blocked = attempt(state, -size, fewer) || metWall;
        }
    }

    /**
     * Returns whether a whole step has risen to a gradient too steep for even the finest steps, given that each halving
     * quarters the error of a kick. Its halves may well miss such a spike, and so be sound.
     */
    private boolean landedOnSpike(PhasePoint from) {
        return trial.logDensity >= from.logDensity && Math.scalb(energyError, -2 * mostHalvings) > rule.tolerance();
    }

    /** Takes 2^halvings leapfrog steps to {@link #trial}, and returns whether they were sound. Stops once it is known. */
    private boolean attempt(PhasePoint from, double size, int halvings) {
        int count = 1 << halvings;
        boolean finest = halvings == mostHalvings;
        beginAttempt(from, size / count);
        for (int made = 1; made < count && !diverged() && (finest || !stiff); made++) {
            boolean trusted = made >= STEPS_TO_TRUST_A_WALL && Math.abs(energyError) <= rule.tolerance();
            trial.swapWith(previous);
            leap(previous, size / count);
            metWall = trusted && trial.outsideSupport();
        }
        return sound();
    }

    private void beginAttempt(PhasePoint from, double size) {
        energyError = 0;
        stiff = false;
        metWall = false;
        leap(from, size);
    }

    private void leap(PhasePoint from, double size) {
        leapfrog.step(from, size, trial);
        leapfrogSteps++;
        measure(from, size, trial);
    }

    private boolean sound() {
        return !stiff && Math.abs(energyError) <= rule.tolerance();
    }

    private boolean diverged() {
        return !(energyError <= Leapfrog.DIVERGENCE);
    }

    /**
     * Judges one leapfrog step, alike in both directions. With Δg and Δx the changes of the gradient and the position,
     * its curvature is ‖Δg‖² / (|Δg·Δx| + ‖Δx‖²). That leans to the stiffest direction, and the last term, the unit
     * curvature of a whitened target, keeps it finite at a saddle.
     */
    private void measure(PhasePoint before, double size, PhasePoint after) {
        double[] oldMomentum = before.momentum;
        double[] newMomentum = after.momentum;
        double[] oldGradient = before.whiteGradient;
        double[] newGradient = after.whiteGradient;
        double kineticRise = 0;
        double speedSquared = 0;
        double changeSquared = 0;
        double bend = 0;
        for (int i = 0; i < oldMomentum.length; i++) {
            double velocity = oldMomentum[i] + size / 2 * oldGradient[i];
            double change = newGradient[i] - oldGradient[i];
            kineticRise += (newMomentum[i] - oldMomentum[i]) * (newMomentum[i] + oldMomentum[i]);
            speedSquared += velocity * velocity;
            changeSquared += change * change;
            bend += change * velocity;
        }
        energyError += kineticRise / 2 + (before.logDensity - after.logDensity);
        stiff |= changeSquared > STIFFNESS * (Math.abs(bend / size) + speedSquared);
    }
}
