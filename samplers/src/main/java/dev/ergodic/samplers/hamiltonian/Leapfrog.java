package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/** The leapfrog integrator, in the whitened coordinates of a chain's current metric. */
final class Leapfrog implements Flow {
    /** An energy error beyond this is a divergence. */
    static final double DIVERGENCE = 1000;

    private final GradientLogDensity density;
    private final Tuning tuning;
    private final RunObserver observer;
    private double[] spare;

    Leapfrog(GradientLogDensity density, Tuning tuning) {
        this.density = density;
        this.tuning = tuning;
        observer = RunObserver.of(density);
        spare = new double[density.dimension()];
    }

    @Override
    public void launch(Point point, UniformRandomProvider random, PhasePoint state) {
        Vectors.copy(point.gradient(density), state.gradient);
        Vectors.copy(point.position(), state.position);
        state.logDensity = point.logDensity(density);
        tuning.metric().whitenGradient(state.gradient, state.whiteGradient);
        Variates.normals(random, state.momentum);
        state.extraEnergy = 0;
    }

    /** Makes one step in place, at the cost of one gradient. A negative size goes back in time. */
    @Override
    public void step(PhasePoint state, double size) {
        step(state, size, state);
    }

    /** Sets {@code to} to the state one step on. It may be {@code from} itself. */
    void step(PhasePoint from, double size, PhasePoint to) {
        kick(from, size / 2, to.momentum);
        drift(from.position, size, to);
        kick(to, size / 2, to.momentum);
    }

    /** Moves a state from a position along its momentum, and evaluates the density there. */
    void drift(double[] start, double size, PhasePoint state) {
        Metric metric = tuning.metric();
        double[] moved = spare;
        metric.step(start, size, state.momentum, moved);
        observer.travelled(start, moved);
        spare = state.position;
        state.position = moved;
        state.logDensity = density.logDensityAndGradient(moved, state.gradient);
        metric.whitenGradient(state.gradient, state.whiteGradient);
    }

    private static void kick(PhasePoint state, double size, double[] kicked) {
        double[] momentum = state.momentum;
        double[] gradient = state.whiteGradient;
        for (int i = 0; i < kicked.length; i++) {
            kicked[i] = momentum[i] + size * gradient[i];
        }
    }
}
