package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.WeibullDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Distributions inside models: censored data, starts, prior draws and mistakes. */
class DistributionUsageTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    @Test
    void flaggedValuesContributeTheirTails() {
        WeibullDistribution oracle = WeibullDistribution.of(1.5, 2);
        ModelEvaluator model = Model.of(m -> {
                    Distribution law = weibull(m.param("shape", flat()), 2);
                    Distribution flagged = law.rightCensored(new boolean[] {false, true, false})
                            .leftCensored(new int[] {0, 0, 1});
                    m.observe("t", flagged, new double[] {1, 2, 3});
                    m.factor(law.logProbability(Vec.of(0.0, 1), Vec.of(2, INFINITY)));
                })
                .evaluator();
        double expected = oracle.density(1)
                * oracle.survivalProbability(2)
                * oracle.cumulativeProbability(3)
                * oracle.cumulativeProbability(2)
                * oracle.survivalProbability(1);
        assertClose(model.logDensity(new double[] {1.5}), Math.log(expected), 1e-13);
        assertAllOrders(model, new double[] {1.5});
    }

    @Test
    void aLimitBelowEveryPossibleValueSaysNothing() {
        ModelEvaluator model = Model.of(m -> {
                    Real k = m.param("k", flat());
                    int[] flags = {1, 0};
                    m.observe("t", weibull(k, 2).rightCensored(flags), new double[] {0, 3});
                    m.observe("size", pareto(k, 2).rightCensored(flags), new double[] {0.5, 3});
                    m.observe("share", uniform(0, k).leftCensored(flags), new double[] {9, 1});
                })
                .evaluator();
        double expected = WeibullDistribution.of(1.5, 2).density(3) * (2 * 1.5 * 1.5 / 27) / 1.5;
        assertClose(model.logDensity(new double[] {1.5}), Math.log(expected), 1e-13);
        assertAllOrders(model, new double[] {1.5});
    }

    @Test
    void aBranchThatNoRowTakesLeavesTheGradientFinite() {
        int[] group = IntStream.range(0, 60).map(i -> i % 3).toArray();
        ModelEvaluator model = Model.of(m -> {
                    Vec v = m.params("v", 3, flat());
                    m.factor(Expr.where(
                            Vec.of(group), v.sqrt().at(group), v.at(group).square()));
                })
                .evaluator();
        assertClose(model.logDensity(new double[] {-3, 4, 25}), 20 * (9 + 2 + 5), 1e-14);
        assertAllOrders(model, new double[] {-3, 4, 25});
    }

    @Test
    void aBoundThatLeavesTheSupportDoesNoHarm() {
        ModelEvaluator model = Model.of(m -> {
                    Vec u = m.params("u", 2, normal(0, 1));
                    m.observe("y", gamma(u.get(0).exp(), 1).truncated(u.get(1), 5), new double[] {2, 5});
                })
                .evaluator();
        assertAllOrders(model, new double[] {-0.3, -1});
        assertAllOrders(model, new double[] {-0.3, 1});
    }

    static List<Consumer<ModelBuilder>> boundedByData() {
        return List.of(
                m -> m.observe("y", uniform(0, m.param("theta", halfCauchy(1))), new double[] {3, 7e12}),
                m -> m.observe("y", uniform(0, m.param("theta", flat())), new double[] {3, 7e12}),
                m -> m.observe("y", uniform(0, m.param("theta", uniform(0, 1000))), new double[] {3, 999.99}),
                m -> m.observe(
                        "y", pareto(m.param("least", exponential(1)), m.param("a", gamma(2, 1))), new double[] {1e-9, 4
                        }),
                m -> m.observe("y", uniform(m.param("a", flat()), m.param("b", flat())), new double[] {-5e6, -4e6}),
                m -> {
                    Real centre = m.param("centre", flat());
                    m.observe("y", uniform(centre.minus(0.5), centre.plus(0.5)), new double[] {5000.1, 5000.9});
                },
                m -> m.observe("y", logNormal(0, 1), Vec.of(-4e5, 2).minus(m.param("shift", flat()))),
                m -> {
                    double[] y = IntStream.range(0, 200)
                            .mapToDouble(i -> Math.pow(10, i % 20 - 10))
                            .toArray();
                    m.observe("y", uniform(0, m.params("each", y.length, halfCauchy(1))), y);
                });
    }

    @ParameterizedTest
    @MethodSource("boundedByData")
    void everyProposedStartIsPossibleAndTheyDiffer(Consumer<ModelBuilder> body) {
        Model model = Model.of(body);
        Set<String> starts = new HashSet<>();
        UniformRandomProvider random = new KeyedRandom(1);
        for (int i = 0; i < 20; i++) {
            double[] start = new double[model.dimension()];
            model.proposeStart(random, start);
            assertThat(model.evaluator().logDensity(start)).isFinite();
            starts.add(Arrays.toString(start));
        }
        assertThat(starts).hasSize(20);
    }

    /** The larger of two standard normal values has mean 1/√π and sd 0.826: 4.5 errors fail 7 times in 10⁶. */
    @Test
    void priorDrawsOfAnOrderedPairAreOrderStatistics() {
        Model model = Model.of(m -> m.params("x", 2, normal(0, 1).ordered()));
        ModelEvaluator evaluator = model.evaluator();
        UniformRandomProvider random = new KeyedRandom(1);
        double[] position = new double[2];
        double sum = 0;
        for (int i = 0; i < 10_000; i++) {
            evaluator.drawReference(random, position);
            sum += ConstraintsTest.values(model, position)[1];
        }
        assertThat(sum / 10_000).isCloseTo(1 / Math.sqrt(Math.PI), within(4.5 * 0.826 / 100));
    }

    @Test
    void drawsOfSparseSimplexesHaveAFiniteDensity() {
        ModelEvaluator model = Model.of(m -> m.params("p", 5, dirichlet(0.002))).evaluator();
        UniformRandomProvider random = new KeyedRandom(1);
        double[] position = new double[4];
        for (int i = 0; i < 200; i++) {
            model.drawReference(random, position);
            assertThat(model.logDensity(position)).isFinite();
            assertThat(Arrays.stream(gradient(model, position)).sum()).isFinite();
        }
    }

    @Test
    void priorsWithAnUnknownConstantAreRefusedByName() {
        for (Distribution prior : List.of(
                normal(Vec.of(3.0, 10), 1).truncated(0, INFINITY).ordered(),
                flat().ordered(),
                multiNormal(0, Mat.identity(2)).ordered(),
                laplace(0, 1).sumToZero(),
                flat().restrictedTo(Constraints.SIMPLEX))) {
            ModelEvaluator model = Model.of(m -> m.params("mu", 2, prior)).evaluator();
            assertThat(model.logDensity(point(model.dimension(), 1))).isFinite();
            assertThat(model.referenceDefect().orElseThrow()).contains("\"mu\"");
        }
    }

    private static void assertRefused(Consumer<ModelBuilder> body, String message) {
        assertThatThrownBy(() -> Model.of(body))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aScalarHasADensityUnderEachElementOfTheArguments() {
        Vec means = Vec.of(0.0, 1, 3);
        double peak = -0.5 * Math.log(2 * Math.PI);
        ExpressionChecks.assertValues(normal(means, 1).logDensity(1), peak - 0.5, peak, peak - 2);
        ExpressionChecks.assertSame(
                4,
                x -> gamma(2, x.slice(1, 4).exp()).logDensity(x.get(0).exp()),
                x -> Vec.tabulate(3, k ->
                        (Real) gamma(2, x.get(1 + k).exp()).logDensity(x.get(0).exp())),
                1e-12);
        assertThat(uniform(-1, means).logDensity(2).node().values())
                .containsExactly(-INFINITY, -INFINITY, -Math.log(4));
        assertRefused(m -> normal(means, Vec.of(1.0, 2)).logDensity(1), "a vector of length 2");
        assertRefused(m -> m.observe("y", normal(means, 1), 1), "the shape of the value");
    }

    @Test
    void mistakesAreNamed() {
        Vec thirds = Vec.of(1.0, 1, 1).div(3);
        assertRefused(m -> m.param("p", dirichlet(1)), "\"p\": dirichlet needs a vector");
        assertRefused(
                m -> m.params("p", 4, dirichlet(thirds)), "the concentration of dirichlet is a vector of length 3");
        assertRefused(m -> m.params("L", 3, lkjCholesky(1)), "must be square");
        assertRefused(m -> m.params("S", 3, 3, wishart(2, Mat.identity(3))), "must be above 2");
        assertRefused(m -> m.params("x", 2, multiNormal(0, Mat.identity(3))), "is a 3 x 3 matrix");
        assertRefused(m -> m.params("k", 3, multinomial(5, thirds)), "cannot be discrete");
        assertRefused(m -> m.param("x", normal(0, 1).censored(0, 1)), "a prior cannot be censored");
        assertRefused(m -> m.observe("y", categorical(thirds), new int[] {1, 3}), "y[1] must be a whole number");
        assertRefused(
                m -> m.observe("y", multinomial(3, thirds), new double[][] {{1, 1, 1}, {2, 1, 1}}),
                "row 1 of y must be counts");
        assertRefused(m -> m.observe("y", vonMises(0, 1), 4), "at most 3.14");
        assertRefused(m -> m.observe("y", normal(0, 1).censored(0, 1), 2), "at most 1.0");
        assertRefused(m -> m.observe("y", weibull(1, 1).rightCensored(new int[3]), new double[] {1, 2}), "flags");
        assertRefused(
                m -> m.observe("t", weibull(1, 1).rightCensored(new int[] {0, 1}), new double[2]),
                "t[0] must be above 0.0");
        assertRefused(m -> m.observe("t", weibull(1, 1).rightCensored(Real.of(1)), -1), "t must be above 0.0");
        assertRefused(m -> gamma(1, 1).truncated(-3, -1), "gamma, which is above 0.0, cannot be truncated");
        assertRefused(m -> multiNormal(0, Mat.identity(2).minus(0.9)), "multiNormal: the covariance must be");
        assertRefused(m -> m.params("S", 3, 3, wishart(4, Mat.identity(2))), "the scale of wishart is a 2 x 2");
        assertRefused(m -> m.observe("y", dirichlet(m.param("a", gamma(2, 1))), new double[] {0, 1}), "above 0");
        assertRefused(m -> categorical(Vec.of(0.5, 0.6)), "sum to 1");
        assertRefused(m -> orderedLogistic(0, Vec.of(1.0, 0)), "cutpoints must be in increasing order");
        assertRefused(m -> multiNormalCholesky(0, Mat.identity(2).plus(0.5)), "lower triangular");
        assertRefused(m -> mixture(Vec.of(0.5, 0.6), normal(0, 1), normal(1, 1)), "sum to 1");
        assertRefused(m -> mixture(0.5, normal(0, 1), poisson(1)), "cannot mix normal with poisson");
        assertRefused(m -> dirichlet(1).truncated(0, 1), "not univariate");
        assertRefused(m -> laplace(0, m.param("s", halfNormal(1))).sumToZero(), "cannot depend on parameters");
    }
}
