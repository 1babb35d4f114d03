package dev.ergodic.model;

import static dev.ergodic.model.ExpressionChecks.assertAllOrders;
import static dev.ergodic.model.ExpressionChecks.assertSame;
import static dev.ergodic.model.ExpressionChecks.assertValues;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecurrenceTest {
    private static final Mat SPARSE = Mat.of(new double[][] {{0.5, 1}, {0, -0.7}});

    /** One step in two states, given the parameters and a row of two inputs. */
    private interface Step {
        Vec next(Vec p, Vec state, Vec row);
    }

    private static Named<Step> named(String name, Step step) {
        return Named.of(name, step);
    }

    static Stream<Named<Step>> steps() {
        return Stream.of(
                named("linear", (p, s, x) -> p.reshape(2, 2).times(s).div(2).minus(x)),
                named(
                        "linear in data",
                        (p, s, x) -> SPARSE.times(s).plus(x.exp().times(p.get(0)))),
                named(
                        "linear and varying",
                        (p, s, x) -> Vec.of(x.dot(s).div(p.get(1).exp().plus(1)), s.get(0))),
                named("without memory", (p, s, x) -> Vec.of(x.get(0), Real.of(2))),
                named("nonlinear", (p, s, x) -> p.reshape(2, 2).times(s).plus(x).tanh()),
                named(
                        "partly constant",
                        (p, s, x) ->
                                Vec.of(s.get(1).times(s.get(0)).plus(x.sum()).logistic(), p.get(2))),
                named(
                        "a hidden NaN",
                        (p, s, x) -> s.sin()
                                .replaceWhere(
                                        x.greaterThan(0),
                                        x.plus(p.get(0).square().times(1e-9))
                                                .sqrt()
                                                .times(s))),
                named(
                        "any operation",
                        (p, s, x) ->
                                p.reshape(2, 2).plusDiagonal(3).solve(s.plus(x)).softmax()));
    }

    static Stream<Named<Step>> loopSteps() {
        return Stream.concat(
                steps().filter(step -> !step.getName().equals("any operation")),
                Stream.of(named(
                        "swapped",
                        (p, s, x) -> Vec.of(s.get(1).sin().div(x.get(0).exp()), s.get(0)))));
    }

    @ParameterizedTest
    @MethodSource("loopSteps")
    void aBusyLoopKeepsItsBitsWhenItBecomesBytecode(Step step) {
        ModelEvaluator density = ExpressionChecks.density(
                4, p -> Recurrence.scan(p.slice(1, 3), inputs(p, 500), (s, x) -> step.next(p, s, x)));
        double[] point = {0.3, -0.2, 0.1, 0.4};
        double[] before = new double[4];
        double value = density.logDensityAndGradient(point, before);
        double[] after = new double[4];
        // A loop is turned into bytecode after 400,000 steps.
        for (int i = 0; i < 810; i++) {
            density.logDensityAndGradient(new double[] {0.1, 0.1, 0.2, 0.2}, after);
        }
        assertThat(density.logDensityAndGradient(point, after)).isFinite().isEqualTo(value);
        assertThat(after).containsExactly(before);
    }

    private static Mat inputs(Vec p, int steps) {
        return Vec.of(DerivativeChecks.point(2 * steps, 5))
                .times(p.get(3).div(4).exp())
                .reshape(steps, 2);
    }

    @ParameterizedTest
    @MethodSource("steps")
    void severalStatesMatchAJavaLoop(Step step) {
        for (int n : new int[] {0, 1, 6}) {
            Function<Vec, Expr> scan = p -> Recurrence.scan(p.slice(1, 3), inputs(p, n), (s, x) -> step.next(p, s, x))
                    .plus(p.get(0));
            Function<Vec, Expr> loop = p -> {
                Vec[] states = new Vec[n + 1];
                states[0] = p.slice(1, 3);
                for (int t = 0; t < n; t++) {
                    states[t + 1] = step.next(p, states[t], inputs(p, n).row(t));
                }
                return Mat.ofRows(states).plus(p.get(0));
            };
            assertSame(4, scan, loop, 1e-11);
            assertAllOrders(4, scan);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 4, 11})
    void oneStateMatchesAJavaLoop(int n) {
        List<BiFunction<Vec, Vec, Real>> steps = List.of(
                (p, a) -> p.get(1).times(a.get(0)).plus(a.get(1).square()),
                (p, a) -> a.get(1).times(a.get(0)).minus(p.get(2)),
                (p, a) -> a.get(0).plus(a.get(0).floor().times(p.get(1))).sin().plus(a.get(1)));
        for (BiFunction<Vec, Vec, Real> step : steps) {
            Function<Vec, Expr> scan =
                    p -> Recurrence.scan(p.get(0), inputs(p, n).column(0), (s, x) -> step.apply(p, Vec.of(s, x)));
            Function<Vec, Expr> loop = p -> {
                Real[] states = new Real[n + 1];
                states[0] = p.get(0);
                for (int t = 0; t < n; t++) {
                    states[t + 1] = step.apply(p, Vec.of(states[t], inputs(p, n).get(t, 0)));
                }
                return Vec.of(states);
            };
            assertSame(4, scan, loop, 1e-11);
            assertAllOrders(4, scan);
        }
    }

    @Test
    void dataGiveData() {
        assertValues(
                Recurrence.scan(
                        Real.of(1), Vec.of(1.0, 2, 3), (s, x) -> s.square().plus(x)),
                1,
                2,
                6,
                39);
    }

    @Test
    void aStepMustKeepTheLengthOfTheState() {
        assertThatThrownBy(() -> Recurrence.scan(Vec.of(1.0, 2), Vec.of(1.0), (s, x) -> Vec.of(x)))
                .hasMessage("the state of a scan is a vector of length 2, but its step returns a vector of length 1");
    }
}
