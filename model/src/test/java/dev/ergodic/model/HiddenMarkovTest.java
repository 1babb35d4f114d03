package dev.ergodic.model;

import static dev.ergodic.model.ExpressionChecks.assertAllOrders;
import static dev.ergodic.model.ExpressionChecks.assertSame;
import static dev.ergodic.model.ExpressionChecks.assertValues;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.model.internal.expr.Graphs;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HiddenMarkovTest {
    private static Mat transition(Vec x, int states, boolean oneWay) {
        Mat weights = x.slice(0, states * states).reshape(states, states).exp();
        Mat allowed = oneWay ? weights.lowerTriangle() : weights;
        return allowed.scaleRows(allowed.rowSums().reciprocal());
    }

    private static IntFunction<Vec> emissions(Vec x, int times, double sharpness) {
        Vec y = Vec.of(DerivativeChecks.point(times, 7));
        return state -> y.minus(x.get(state)).square().times(-sharpness);
    }

    private static HiddenMarkov chain(Vec x, int states, boolean oneWay) {
        return HiddenMarkov.of(x.slice(0, states).softmax(), transition(x, states, oneWay));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void theLikelihoodIsTheSumOverAllPaths(int states) {
        int times = states < 4 ? 4 : 3;
        int dimension = Math.max(9, states * states);
        for (boolean oneWay : new boolean[] {false, true}) {
            Function<Vec, Expr> likelihood = x -> chain(x, states, oneWay).logLikelihood(emissions(x, times, 1));
            Function<Vec, Expr> allPaths = x -> {
                Mat moves = transition(x, states, oneWay);
                Vec[] logs = IntStream.range(0, states)
                        .mapToObj(emissions(x, times, 1))
                        .toArray(Vec[]::new);
                return Vec.tabulate((int) Math.pow(states, times), path -> {
                            Real product = x.slice(0, states).softmax().get(path % states);
                            for (int t = 0, rest = path; t < times; t++, rest /= states) {
                                product =
                                        product.times(logs[rest % states].get(t).exp());
                                product = t + 1 < times
                                        ? product.times(moves.get(rest % states, rest / states % states))
                                        : product;
                            }
                            return product;
                        })
                        .sum()
                        .log();
            };
            assertSame(dimension, likelihood, allPaths, 1e-10);
            if (states < 4) {
                assertAllOrders(dimension, likelihood);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 5})
    void longSequencesDoNotUnderflow(int states) {
        assertMatchesLogarithms(states, x -> transition(x, states, false), 3000, 30);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 30, 3000})
    void rareMovesMatchLogarithms(double sharpness) {
        for (int states : new int[] {2, 3, 5}) {
            for (double rare : new double[] {1e-60, 1e-200, 1e-305}) {
                assertMatchesLogarithms(states, x -> transition(x, states, true).plus(rare), 400, sharpness);
            }
        }
    }

    private static void assertMatchesLogarithms(int states, Function<Vec, Mat> chances, int times, double sharpness) {
        Function<Vec, Expr> onLogarithms = x -> {
            Mat logs = Mat.ofColumns(IntStream.range(0, states)
                    .mapToObj(emissions(x, times, sharpness))
                    .toArray(Vec[]::new));
            Mat moves = chances.apply(x).log();
            Mat path = Recurrence.scan(
                    x.slice(0, states).logSoftmax(),
                    logs,
                    (predicted, row) -> Vec.tabulate(states, j -> {
                        Vec terms = predicted.plus(row).plus(moves.column(j));
                        Real sum = terms.get(0);
                        for (int i = 1; i < states; i++) {
                            sum = sum.logAddExp(terms.get(i));
                        }
                        return sum;
                    }));
            return path.row(times).logSumExp().div(1000);
        };
        assertSame(
                Math.max(9, states * states),
                x -> HiddenMarkov.of(x.slice(0, states).softmax(), chances.apply(x))
                        .logLikelihood(emissions(x, times, sharpness))
                        .div(1000),
                onLogarithms,
                1e-8);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void equalObservationsShareTheirEmissions(int states) {
        // Counts that jump about make the passes rescale, and a one-way chain takes them to logarithms.
        int[] counts = new SplittableRandom(1).ints(400, 0, 6).map(k -> k * k).toArray();
        for (boolean oneWay : new boolean[] {false, true}) {
            Model model = Model.of(m -> {
                Vec x = m.params("x", states * states, Distributions.flat());
                m.factor(chain(x, states, oneWay)
                        .logLikelihood(k ->
                                Distributions.poisson(x.get(k).plus(k).exp()).logDensity(Vec.of(counts))));
            });
            assertThat(Graphs.order(model.graph().posterior.function)).allMatch(node -> node.size() < 100);
            CompiledDensity written = new CompiledDensity(model.graph().unrewritten());
            double[] x = DerivativeChecks.point(model.dimension(), 1);
            DerivativeChecks.assertClose(model.evaluator().logDensity(x), written.logDensity(x), 1e-12);
            DerivativeChecks.assertClose(
                    DerivativeChecks.gradient(model.evaluator(), x), DerivativeChecks.gradient(written, x), 1e-9);
            if (states == 2) {
                DerivativeChecks.assertAllOrders(model.evaluator(), x);
            }
        }
    }

    @Test
    void aStateThatSeemedImpossibleCanComeBack() {
        HiddenMarkov stuck = HiddenMarkov.of(Vec.of(0.5, 0.5), Mat.identity(2));
        IntFunction<Vec> logs = state -> state == 0 ? Vec.of(-1000.0, 0) : Vec.of(0.0, -2000);
        assertValues(stuck.logLikelihood(logs), Math.log(0.5) - 1000);
        assertValues(stuck.stateProbabilities(logs), 1, 0, 1, 0);
    }

    @Test
    void impossibleStatesAndEmissionsCountForNothing() {
        double never = Double.NEGATIVE_INFINITY;
        Mat moves = Mat.of(new double[][] {{0.5, 0.5, 0}, {0, 0.75, 0.25}, {0, 0, 1}});
        HiddenMarkov onward = HiddenMarkov.of(Vec.of(1.0, 0, 0), moves);
        // Only the paths 0 0 1 and 0 1 1 are left, with chances 2/8 and 3/8.
        double[][] logs = {{-700, 0, never}, {900, 0, -5000}, {never, 1e300, never}};
        assertValues(onward.logLikelihood(k -> Vec.of(logs[k])), Math.log(0.625) - 5700);
        assertValues(onward.stateProbabilities(k -> Vec.of(logs[k])), 1, 0, 0, 0.4, 0.6, 0, 0, 1, 0);

        IntFunction<Vec> tooSoon = k -> Vec.of(0, k == 2 ? 0 : never);
        assertThat(onward.logLikelihood(tooSoon).node().values()).containsExactly(never);
    }

    @Test
    void anUndefinedEmissionRejectsThePoint() {
        for (int bad = 0; bad < 6; bad++) {
            ModelEvaluator density = ExpressionChecks.density(
                    6,
                    x -> HiddenMarkov.of(Vec.of(0.5, 0.5), Mat.identity(2))
                            .logLikelihood(k -> x.slice(3 * k, 3 * k + 3).log()));
            double[] x = {1, 2, 3, 4, 5, 6};
            x[bad] = -1;
            assertThat(density.logDensity(x)).isNaN();
            x[bad] = 1;
            DerivativeChecks.assertGradient(density, x);
        }
    }

    @Test
    void stateProbabilitiesHaveDerivatives() {
        assertAllOrders(4, x -> chain(x, 2, false).stateProbabilities(emissions(x, 3, 1)));
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(() -> HiddenMarkov.of(Vec.of(0.5, 0.5), Mat.of(new double[][] {{0.9, 0.2}, {0.1, 0.8}})))
                .hasMessageContaining("row 0")
                .hasMessageContaining("sum to 1");
        assertThatThrownBy(() -> HiddenMarkov.of(Vec.of(0.5, 0.5), Mat.identity(2))
                        .logLikelihood(k -> Vec.of(new double[k + 1])))
                .hasMessageEndingWith("state 1 has a vector of length 2");
    }
}
