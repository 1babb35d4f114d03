package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.point;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.model.internal.expr.Graphs;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Recurrences in Java loops, against the same loops on constants, which are worked out step by step. */
class WrittenRecurrenceTest {
    private static final int STEPS = 300;
    private static final double[] Y = point(STEPS, 1);

    /** Gives state t from the three parameters and the states so far. */
    private interface Step {
        Real next(Real[] p, Real[] states, int t);
    }

    static Stream<Named<Step>> scans() {
        return Stream.of(
                Named.of(
                        "smoothing",
                        (p, s, t) -> s[t - 1].plus(p[0].times(Real.of(Y[t]).minus(s[t - 1])))),
                Named.of(
                        "varying weights",
                        (p, s, t) -> s[t - 1].times(p[1].times(Y[t]).tanh()).plus(p[2])),
                Named.of("no data", (p, s, t) -> s[t - 1].times(p[0]).plus(p[1]).cos()),
                Named.of(
                        "nonlinear",
                        (p, s, t) -> s[t - 1].div(s[t - 1].square().plus(p[0].plus(1)))
                                .plus(p[1].times(Y[t]))),
                Named.of(
                        "a branch that hides NaN",
                        (p, s, t) -> s[t - 1].times(0.5)
                                .replaceWhere(
                                        p[0].times(Y[t]).greaterThan(0),
                                        s[t - 1].sin()
                                                .times(0.5)
                                                .plus(p[0].times(Y[t]).sqrt()))));
    }

    static Stream<Named<Step>> others() {
        return Stream.of(
                Named.of(
                        "two lags",
                        (p, s, t) -> s[t - 1].times(p[0])
                                .plus(s[Math.max(0, t - 2)].times(-0.3))
                                .plus(Y[t])),
                Named.of(
                        "one step of another form",
                        (p, s, t) ->
                                t == 100 ? s[t - 1].sin() : s[t - 1].times(p[0]).plus(Y[t])),
                Named.of(
                        "one step from another state",
                        (p, s, t) -> s[t == 100 ? 50 : t - 1].times(p[0]).plus(Y[t])));
    }

    private static Real[] states(Vec x, Step step, Function<Real[], Real> start) {
        Real[] p = {x.get(0).logistic(), x.get(1), x.get(2)};
        Real[] states = new Real[STEPS];
        states[0] = start.apply(p);
        for (int t = 1; t < STEPS; t++) {
            states[t] = step.next(p, states, t);
        }
        return states;
    }

    /** Checks the values and derivatives, and returns the most nodes that the model had from any start. */
    private static int assertAsWritten(Step step) {
        int most = 0;
        for (Function<Real[], Real> start : List.<Function<Real[], Real>>of(_ -> Real.of(0), p -> p[2].exp())) {
            Model model = Model.of(m -> {
                Real[] states = states(m.params("x", 3, Distributions.flat()), step, start);
                for (int t = 0; t < STEPS; t++) {
                    m.observe(Distributions.normal(states[t], 1), Y[t]);
                }
            });
            double[] x = point(3, 2);
            Real[] known = states(Vec.of(x), step, start);
            double expected = 0;
            for (int t = 0; t < STEPS; t++) {
                expected -= (Math.pow(known[t].node().values()[0] - Y[t], 2) + Math.log(2 * Math.PI)) / 2;
            }
            assertClose(model.evaluator().logDensity(x), expected, 1e-12);
            DerivativeChecks.assertAllOrders(model.evaluator(), x);
            most = Math.max(
                    most,
                    Graphs.order(model.graph().likelihood.terms().getFirst()).size());
        }
        return most;
    }

    @ParameterizedTest
    @MethodSource("scans")
    void oneFormulaOfTheLastStateBecomesAScan(Step step) {
        assertThat(assertAsWritten(step)).isLessThan(STEPS);
    }

    @ParameterizedTest
    @MethodSource("others")
    void anyOtherLoopStaysAsItIs(Step step) {
        assertThat(assertAsWritten(step)).isGreaterThan(STEPS);
    }

    @Test
    void aWalkOnItsOwnParametersIsACumulativeSum() {
        ExpressionChecks.assertSame(
                STEPS,
                z -> {
                    Real[] levels = new Real[STEPS];
                    for (int t = 0; t < STEPS; t++) {
                        levels[t] = t == 0 ? z.get(0) : levels[t - 1].plus(z.get(t));
                    }
                    return Vec.of(levels);
                },
                Vec::cumulativeSum,
                1e-10);
    }
}
