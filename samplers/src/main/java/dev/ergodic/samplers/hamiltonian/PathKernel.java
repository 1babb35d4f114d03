package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Archive;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/** Follows a flow for a number of steps that is chosen beforehand, and puts the end to the Metropolis test. */
final class PathKernel implements Kernel {
    /** The limit on a count that comes from a length. */
    static final int MOST_STEPS = 1024;

    private static final Incident TOO_LONG = new Incident(
            "were cut short at " + MOST_STEPS + " integrator steps, which slows mixing but causes no bias.",
            "The step size is tiny beside the path length: shorten the path, let the metric be learned, or"
                    + " reparameterise.",
            false);
    private static final Incident IRREVERSIBLE = new Incident(
            "were rejected because an implicit step did not converge or could not be retraced. That causes no bias, but"
                    + " slows the chain where the curvature changes fastest.",
            "If they are more than a few in a hundred, raise targetAcceptance or lower softAbs.",
            false);
    private static final int STEPS_TO_EXCUSE_A_WALL = 3;
    /** On a normal target, half the time to a turn gives an independent draw. */
    private static final double SHARE_OF_TURN = 0.5;

    private final Flow flow;
    private final Tuning tuning;
    private final PathRule rule;
    private final PhasePoint state;
    private final TurnScout scout;

    PathKernel(Flow flow, Tuning tuning, PathRule rule) {
        this.flow = flow;
        this.tuning = tuning;
        this.rule = rule;
        state = new PhasePoint(tuning.metric().dimension());
        scout = new TurnScout(flow, tuning);
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        int count = rule.draw(meanSteps(stats), random);
        flow.launch(point, random, state);
        double startEnergy = state.energy();
        double lastSoundEnergy = startEnergy;
        int steps = 0;
        boolean intact = true;
        while (intact && steps < count) {
            flow.step(state, tuning.stepSize());
            steps++;
            double energy = state.energy();
            intact = !flow.blocked() && energy - startEnergy <= Leapfrog.DIVERGENCE;
            lastSoundEnergy = intact ? energy : lastSoundEnergy;
        }
        if (flow.blocked()) {
            stats.report(IRREVERSIBLE);
        } else if (!intact) {
            stats.reportDivergence();
        }
        // Smaller steps would meet a wall just as often, so warm-up would shrink them without end if it were told.
        boolean excused =
                state.outsideSupport() && steps > STEPS_TO_EXCUSE_A_WALL && tuning.phase() != Tuning.Phase.SAMPLING;
        double logRatio = intact || excused ? startEnergy - lastSoundEnergy : Double.NEGATIVE_INFINITY;
        boolean accepted = stats.accept(logRatio, random) && intact;
        if (accepted) {
            state.storeIn(point);
        }
        flow.report(stats, steps, accepted ? lastSoundEnergy : startEnergy);
        if (rule.learned()) {
            scout.learn(point, random);
        }
    }

    private double meanSteps(Stats stats) {
        if (rule.steps().isPresent()) {
            return rule.steps().getAsInt();
        }
        double wanted = rule.length().orElse(SHARE_OF_TURN * scout.time()) / tuning.stepSize();
        if (wanted > MOST_STEPS) {
            stats.report(TOO_LONG);
        }
        return Math.min(wanted, MOST_STEPS);
    }

    @Override
    public void persist(Archive archive) {
        scout.persist(archive);
    }
}
