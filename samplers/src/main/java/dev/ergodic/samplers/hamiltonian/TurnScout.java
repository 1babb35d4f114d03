package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Learns in warm-up how far trajectories go before they turn back, by following one now and then without moving the
 * chain (after Wu, Stoehr and Robert 2018).
 */
final class TurnScout implements Stateful {
    /** Every step scouts until there are this many results, and then one in {@link #SPACING}. */
    private static final int FIRST_RESULTS = 10;

    private static final int SPACING = 3;
    /** A trajectory is cut at this many times the mean, which bounds both its cost and its say. */
    private static final double LONGEST = 4;

    private final Flow flow;
    private final Tuning tuning;
    private final PhasePoint state;
    private final double[] momentumSum;
    /** Starts at the value for a standard normal in many dimensions, which is what the metric aims at. */
    private double time = Math.PI;

    private double apogees = 1;
    private int results;

    TurnScout(Flow flow, Tuning tuning) {
        this.flow = flow;
        this.tuning = tuning;
        state = new PhasePoint(tuning.metric().dimension());
        momentumSum = new double[state.position.length];
    }

    /** Returns the mean time to a turn. */
    double time() {
        return time;
    }

    /** Returns the mean number of times that the log density stops falling before a turn. */
    double apogees() {
        return apogees;
    }

    /** Scouts, if the chain is learning. It must be the last thing in a step that evaluates the density. */
    void learn(Point point, UniformRandomProvider random) {
        if (tuning.phase() != Tuning.Phase.LEARNING || (results >= FIRST_RESULTS && random.nextInt(SPACING) > 0)) {
            return;
        }
        double size = tuning.stepSize();
        double limit = Math.min(PathKernel.MOST_STEPS, 2 + LONGEST * time / size);
        flow.launch(point, random, state);
        Vectors.copy(state.momentum, momentumSum);
        double startEnergy = state.energy();
        double slope = state.slope();
        int steps = 0;
        int passed = 0;
        do {
            flow.step(state, size);
            steps++;
            if (flow.blocked() || state.energy() - startEnergy > Leapfrog.DIVERGENCE) {
                break;
            }
            double before = slope;
            slope = state.slope();
            passed += before < 0 && slope >= 0 ? 1 : 0;
            Vectors.addScaled(momentumSum, 1, state.momentum);
        } while (steps < limit && Vectors.dot(momentumSum, state.momentum) > 0);
        // Results count in proportion to the square of their number, since the early ones had a worse metric.
        double weight = 3.0 / (3 + results++);
        time += weight * (steps * size - time);
        apogees += weight * (passed - apogees);
    }

    @Override
    public void persist(Archive archive) {
        time = archive.carry(time);
        apogees = archive.carry(apogees);
        results = archive.carry(results);
    }
}
