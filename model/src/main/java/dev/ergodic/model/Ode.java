package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.loop.OdeSolution;
import java.util.function.BiFunction;

/**
 * A system of ordinary differential equations, solved by the adaptive method of order 8 of Dormand and Prince.
 *
 * <p>The gradient comes from sensitivity equations, which are solved along with the state and to the same tolerance.
 * There are no higher derivatives. The method is explicit, so it is slow on stiff systems. Where it gives up, the
 * solution is NaN and a sampler rejects the point.
 */
public final class Ode {
    private final BiFunction<Real, Vec, Vec> derivative;
    private final OdeSolution.Limits limits;

    private Ode(BiFunction<Real, Vec, Vec> derivative, OdeSolution.Limits limits) {
        this.derivative = derivative;
        this.limits = limits;
    }

    /**
     * Returns the system with the given derivative of the state, a function of the time and the state. It is called
     * once for each solution, to learn its formula, and may use any parameter of the model. It may jump at fixed times,
     * but the gradient misses a jump whose time depends on a parameter or on the state.
     */
    public static Ode of(BiFunction<Real, Vec, Vec> derivative) {
        return new Ode(derivative, new OdeSolution.Limits(1e-7, 1e-10, 100_000));
    }

    /** Returns a copy that keeps the error of a step below absolute + relative·|state|: by default 1e-7 and 1e-10. */
    public Ode tolerances(double relative, double absolute) {
        Require.that(
                relative > 0 && absolute > 0, "tolerances must be positive, but are %s and %s", relative, absolute);
        return new Ode(derivative, new OdeSolution.Limits(relative, absolute, limits.evaluations()));
    }

    /** Returns a copy that gives up once it has made so many evaluations of the derivative: by default 100,000. */
    public Ode maxEvaluations(int count) {
        Require.atLeast("the number of evaluations", count, 1);
        return new Ode(
                derivative, new OdeSolution.Limits(limits.relativeTolerance(), limits.absoluteTolerance(), count));
    }

    /** Returns a row with the state for each of the times, which must not decrease or precede {@code start}. */
    public Mat solve(Vec initial, double start, double... times) {
        Require.that(initial.length() > 0, "an ODE needs at least one state");
        Require.that(Double.isFinite(start), "an ODE cannot start at time %s", start);
        double last = start;
        for (int i = 0; i < times.length; i++) {
            Require.that(
                    times[i] >= last && Double.isFinite(times[i]),
                    "the times of an ODE must be finite and run forwards from its start, but times[%d] is %s, after %s",
                    i,
                    times[i],
                    last);
            last = times[i];
        }
        if (last == start) {
            return initial.asRows(times.length);
        }
        Node solution = OdeSolution.of(
                (t, y) -> derivative.apply(new Real(t), new Vec(y)).node(),
                initial.node(),
                start,
                times.clone(),
                limits);
        Require.that(
                !solution.isConstant() || !Double.isNaN(solution.values()[0]),
                "the ODE was not solved in %d evaluations: it blows up or is too stiff",
                limits.evaluations());
        return new Mat(solution);
    }
}
