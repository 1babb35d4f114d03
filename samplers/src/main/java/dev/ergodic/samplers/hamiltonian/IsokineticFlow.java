package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/** Motion at constant speed. The momentum is a unit vector, and the volume that steering loses counts as energy. */
final class IsokineticFlow implements Flow {
    private static final double LOG_TWO = Math.log(2);

    private final Leapfrog leapfrog;
    private final int dimension;

    IsokineticFlow(GradientLogDensity density, Tuning tuning) {
        leapfrog = new Leapfrog(density, tuning);
        dimension = density.dimension();
    }

    @Override
    public void launch(Point point, UniformRandomProvider random, PhasePoint state) {
        leapfrog.launch(point, random, state);
        double[] direction = state.momentum;
        Vectors.addScaled(direction, 1 / Math.sqrt(Vectors.dot(direction, direction)) - 1, direction);
    }

    @Override
    public void step(PhasePoint state, double size) {
        double distance = size * Math.sqrt(dimension);
        steer(state, distance / 2);
        leapfrog.drift(state.position, distance, state);
        steer(state, distance / 2);
    }

    /** The energy is not a Hamiltonian whose changes E-BFMI could judge, so none is reported. */
    @Override
    public void report(Stats stats, int steps, double energy) {
        stats.reportTrajectory(steps, Double.NaN);
    }

    /** Turns the direction towards the gradient. Both cosh δ and sinh δ are divided by e^δ/2, so neither overflows. */
    private void steer(PhasePoint state, double distance) {
        double[] direction = state.momentum;
        double steepness = Math.sqrt(Vectors.dot(state.whiteGradient, state.whiteGradient));
        if (steepness == 0) {
            return;
        }
        double delta = distance * steepness / (dimension - 1);
        double decay = Math.exp(-delta);
        double cosine = Math.clamp(state.slope() / steepness, -1, 1);
        double zeta = 1 + cosine + (1 - cosine) * decay * decay;
        double keep = 2 * decay;
        double turn = (1 - decay) * (1 + decay + cosine * (1 - decay)) / steepness;
        for (int i = 0; i < direction.length; i++) {
            direction[i] = keep * direction[i] + turn * state.whiteGradient[i];
        }
        // The length is ζ but for rounding, which steering would amplify if it were left in.
        double scale = 1 / Math.sqrt(Vectors.dot(direction, direction));
        for (int i = 0; i < direction.length; i++) {
            direction[i] *= scale;
        }
        state.extraEnergy += (dimension - 1) * (delta + Math.log(zeta) - LOG_TWO);
    }
}
