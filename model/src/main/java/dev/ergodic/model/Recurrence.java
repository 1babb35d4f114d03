package dev.ergodic.model;

import dev.ergodic.model.internal.loop.Scans;
import java.util.function.BiFunction;

/**
 * Recurrences: each state follows from the one before and from one element, or row, of the inputs.
 *
 * <p>The step function is called once, to learn its formula, so it must have no side effects; it may use any parameter
 * of the model. The result starts with the initial state, so n inputs give n + 1 states. Derivatives of every order
 * exist.
 */
public final class Recurrence {
    private Recurrence() {}

    /** Returns the states s, where s[0] is {@code initial} and s[t + 1] is {@code step(s[t], inputs[t])}. */
    public static Vec scan(Real initial, Vec inputs, BiFunction<Real, Real, Real> step) {
        return new Vec(Scans.of(
                initial.node(),
                inputs.node(),
                (s, x) -> step.apply(new Real(s), new Real(x)).node()));
    }

    /** Returns the states of a recurrence that reads one row of {@code inputs} at each step. */
    public static Vec scan(Real initial, Mat inputs, BiFunction<Real, Vec, Real> step) {
        return new Vec(Scans.of(
                initial.node(),
                inputs.node(),
                (s, x) -> step.apply(new Real(s), new Vec(x)).node()));
    }

    /** Returns a row for each time, for a recurrence in several states. */
    public static Mat scan(Vec initial, Vec inputs, BiFunction<Vec, Real, Vec> step) {
        return new Mat(Scans.of(
                initial.node(),
                inputs.node(),
                (s, x) -> step.apply(new Vec(s), new Real(x)).node()));
    }

    /** Returns a row for each time, for a recurrence in several states that reads one row of inputs at each step. */
    public static Mat scan(Vec initial, Mat inputs, BiFunction<Vec, Vec, Vec> step) {
        return new Mat(Scans.of(
                initial.node(),
                inputs.node(),
                (s, x) -> step.apply(new Vec(s), new Vec(x)).node()));
    }
}
