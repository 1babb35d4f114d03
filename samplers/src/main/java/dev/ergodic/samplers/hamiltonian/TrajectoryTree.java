package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;

/**
 * Doubles a trajectory in random directions until it turns back, and picks one of its states by weight exp(H₀ − H).
 * Within a new subtree the pick is multinomial; between the old trajectory and the new subtree it favours the new.
 *
 * <p>A span ends the doubling if it has the least depth and any part of it has turned. That depends on the span alone, not
 * on where in it the trajectory began, which keeps the transition reversible.
 */
final class TrajectoryTree {
    /** The tree's only randomness, so that a test can follow every branch. */
    interface Coin {
        boolean flip(double probability);
    }

    /** What moves a state on. */
    interface Dynamics {
        void step(PhasePoint state, double size);

        /** Returns whether the last step could not be retraced, so that no trajectory may include it. */
        default boolean blocked() {
            return false;
        }

        /** Returns the sum over a trajectory's steps by which to tune their size, given that of min(1, exp(−ΔH)). */
        default double acceptanceSum(double ofTheStates) {
            return ofTheStates;
        }

        /** Reports a trajectory of so many steps, and the energy of its chosen state. */
        default void report(Stats stats, int steps, double energy) {
            stats.reportTrajectory(steps, energy);
        }
    }

    /** An energy error beyond this shows that the step was too long for some part of the path. */
    private static final double INSTABILITY = 5;

    private final Dynamics dynamics;
    private final UTurns uTurns;
    private final PhasePoint forward;
    private final PhasePoint backward;
    private final Point candidate;
    private double candidateEnergy;
    private double startEnergy;
    /** Weights are relative to the lowest energy so far, so that none overflows. */
    private double lowestEnergy;

    private double startWeight;
    private double trajectoryWeight;
    private double subtreeWeight;
    private double acceptanceSum;
    private int steps;
    private boolean diverged;
    private boolean turned;
    private double highestEnergy;

    TrajectoryTree(int dimension, Dynamics dynamics) {
        this.dynamics = dynamics;
        uTurns = new UTurns(dimension);
        forward = new PhasePoint(dimension);
        backward = new PhasePoint(dimension);
        candidate = new Point(new double[dimension]);
    }

    /** Returns the state to fill in before each {@link #grow}. */
    PhasePoint start() {
        return forward;
    }

    /** Builds a trajectory and moves the point to the chosen state. Returns false if the depth limit cut it short. */
    boolean grow(double stepSize, int leastDepth, int maxDepth, Coin coin, Point point, Stats stats) {
        backward.copyFrom(forward);
        startEnergy = forward.energy();
        lowestEnergy = startEnergy;
        highestEnergy = startEnergy;
        startWeight = 1;
        trajectoryWeight = 1;
        acceptanceSum = 0;
        steps = 0;
        diverged = false;
        turned = false;
        double chosenEnergy = startEnergy;
        int depth = 0;
        boolean ended = false;
        while (!ended && depth < maxDepth) {
            boolean forwards = coin.flip(0.5);
            PhasePoint end = forwards ? forward : backward;
            if (!extend(end, forwards ? stepSize : -stepSize, depth, depth >= leastDepth, coin)) {
                ended = true;
                break;
            }
            if (subtreeWeight >= trajectoryWeight || coin.flip(subtreeWeight / trajectoryWeight)) {
                point.moveTo(candidate);
                chosenEnergy = candidateEnergy;
            }
            trajectoryWeight += subtreeWeight;
            turned = turned || uTurns.trajectoryTurns(depth, (forwards ? backward : forward).momentum, end.momentum);
            ended = ++depth >= leastDepth && turned;
        }
        stats.reportAcceptance(dynamics.acceptanceSum(acceptanceSum) / steps);
        dynamics.report(stats, steps, chosenEnergy);
        stats.reportTreeDepth(depth);
        if (diverged) {
            stats.reportDivergence();
        }
        if (highestEnergy - startEnergy > INSTABILITY) {
            stats.reportInstability();
        }
        return ended;
    }

    /** Adds 2^depth states beyond one end. Returns false if they diverge, turn or are blocked: none may be chosen. */
    private boolean extend(PhasePoint end, double stepSize, int depth, boolean endsAtTurn, Coin coin) {
        uTurns.startSubtree(depth, end.momentum);
        subtreeWeight = 0;
        for (int index = 0; index < 1 << depth; index++) {
            dynamics.step(end, stepSize);
            steps++;
            if (dynamics.blocked()) {
                return false;
            }
            double energy = end.energy();
            highestEnergy = Math.max(highestEnergy, energy);
            if (!(energy - startEnergy <= Leapfrog.DIVERGENCE)) {
                diverged = true;
                return false;
            }
            double weight = weigh(energy);
            acceptanceSum += weight >= startWeight ? 1 : weight / startWeight;
            turned = turned || uTurns.turnsAt(index, end.momentum);
            if (turned && endsAtTurn) {
                return false;
            }
            subtreeWeight += weight;
            if (index == 0 || coin.flip(weight / subtreeWeight)) {
                end.storeIn(candidate);
                candidateEnergy = energy;
            }
        }
        return true;
    }

    private double weigh(double energy) {
        if (energy >= lowestEnergy) {
            return Math.exp(lowestEnergy - energy);
        }
        double rescale = Math.exp(energy - lowestEnergy);
        lowestEnergy = energy;
        startWeight *= rescale;
        trajectoryWeight *= rescale;
        subtreeWeight *= rescale;
        return 1;
    }
}
