package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.RunObserver;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Tuning;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The implicit leapfrog integrator of a SoftAbs Hamiltonian. Each step is solved to a tolerance and then solved
 * backwards, and is blocked unless it returns: without that the chain would not be exact.
 *
 * <p>It follows one trajectory at a time and keeps the true momentum p. The phase point gets G^(−½)·p.
 */
final class GeneralisedLeapfrog implements Flow {
    /** Errors are measured by the local metric, so the tolerances hold whatever the target's units. */
    private static final double TOLERANCE = 1e-9;

    private static final double RETURN_TOLERANCE = 1e-6;
    private static final int MOST_ITERATIONS = 100;
    /** An iteration that has made no headway after this many rounds is given up, before it strays far. */
    private static final int PATIENCE = 3;

    private final Tuning tuning;
    private final RunObserver observer;
    private final double[] momentum;
    private final double[] midMomentum;
    private final double[] displacement;
    private final double[] retraced;
    private final double[] startVelocity;
    private final double[] next;
    private SoftAbs here;
    private SoftAbs there;
    private boolean blocked;

    GeneralisedLeapfrog(ThirdOrderLogDensity density, Tuning tuning, double alpha) {
        this.tuning = tuning;
        observer = RunObserver.of(density);
        here = new SoftAbs(density, tuning, alpha);
        there = new SoftAbs(density, tuning, alpha);
        int dimension = density.dimension();
        momentum = new double[dimension];
        midMomentum = new double[dimension];
        displacement = new double[dimension];
        retraced = new double[dimension];
        startVelocity = new double[dimension];
        next = new double[dimension];
    }

    @Override
    public void launch(Point point, UniformRandomProvider random, PhasePoint state) {
        Vectors.copy(point.position(), here.curvature.position);
        blocked = !here.evaluate();
        there.curvature.logDensity = Double.NaN;
        Variates.normals(random, next);
        here.power(1, next, momentum);
        describe(state);
    }

    @Override
    public void step(PhasePoint state, double size) {
        blocked = blocked || !advance(size) || !returns(size);
        if (!blocked) {
            observer.travelled(state.position, here.curvature.position);
            describe(state);
        } else if (there.curvature.logDensity == Double.NEGATIVE_INFINITY) {
            state.logDensity = Double.NEGATIVE_INFINITY;
        }
    }

    @Override
    public boolean blocked() {
        return blocked;
    }

    private boolean advance(double size) {
        if (!solveMomentum(size, midMomentum) || !solveDisplacement(size, displacement)) {
            return false;
        }
        SoftAbs left = here;
        here = there;
        there = left;
        here.force(midMomentum, next);
        Vectors.copy(midMomentum, momentum);
        Vectors.addScaled(momentum, size / 2, next);
        return true;
    }

    private boolean returns(double size) {
        if (!solveMomentum(-size, retraced) || !(here.distance(retraced, midMomentum, true) < RETURN_TOLERANCE)) {
            return false;
        }
        Vectors.addScaled(displacement, -2, displacement);
        return solveDisplacement(-size, retraced) && there.distance(retraced, displacement, false) < RETURN_TOLERANCE;
    }

    /** Solves p½ = p + (ε/2)·force(x, p½). */
    private boolean solveMomentum(double size, double[] solution) {
        Vectors.copy(momentum, solution);
        double firstChange = 0;
        for (int round = 0; round < MOST_ITERATIONS; round++) {
            here.force(solution, next);
            for (int i = 0; i < next.length; i++) {
                next[i] = momentum[i] + size / 2 * next[i];
            }
            double change = here.distance(next, solution, true);
            Vectors.copy(next, solution);
            firstChange = round == 0 ? change : firstChange;
            if (change < TOLERANCE || hopeless(round, change, firstChange)) {
                return change < TOLERANCE;
            }
        }
        return false;
    }

    /** Solves x′ − x = (ε/2)·(G(x)⁻¹ + G(x′)⁻¹)·p½, and leaves the metric at x′ in {@link #there}. */
    private boolean solveDisplacement(double size, double[] solution) {
        here.power(-2, midMomentum, startVelocity);
        Arrays.fill(solution, 0);
        Vectors.addScaled(solution, size, startVelocity);
        double firstChange = 0;
        for (int round = 0; round < MOST_ITERATIONS; round++) {
            tuning.metric().step(here.curvature.position, 1, solution, there.curvature.position);
            if (!there.evaluate()) {
                return false;
            }
            there.power(-2, midMomentum, next);
            for (int i = 0; i < next.length; i++) {
                next[i] = size / 2 * (startVelocity[i] + next[i]);
            }
            double change = here.distance(next, solution, false);
            firstChange = round == 0 ? change : firstChange;
            if (change < TOLERANCE || hopeless(round, change, firstChange)) {
                return change < TOLERANCE;
            }
            Vectors.copy(next, solution);
        }
        return false;
    }

    private static boolean hopeless(int round, double change, double firstChange) {
        return !(change < Leapfrog.DIVERGENCE) || (round >= PATIENCE && change > firstChange);
    }

    private void describe(PhasePoint state) {
        Vectors.copy(here.curvature.position, state.position);
        Vectors.copy(here.curvature.gradient, state.gradient);
        Vectors.copy(here.curvature.whiteGradient, state.whiteGradient);
        here.power(-1, momentum, state.momentum);
        state.logDensity = here.curvature.logDensity;
        state.extraEnergy = here.halfLogDeterminant();
        if (observer.active() && !blocked) {
            observer.shaped(state.position, here.inverse());
        }
    }
}
