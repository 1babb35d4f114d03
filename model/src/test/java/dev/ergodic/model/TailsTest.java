package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Log CDFs, log densities and their gradients where the probabilities themselves underflow. */
class TailsTest {
    private static final Map<String, Distribution> LAWS = new HashMap<>();

    static {
        for (DistributionsTest.Case c : DistributionsTest.cases()) {
            LAWS.put(c.law().toString(), c.law());
        }
    }

    /** The references come from tails.py, beside the table, which works to 60 digits. */
    @ParameterizedTest
    @CsvFileSource(resources = "tails.csv", numLinesToSkip = 1)
    void matchHighPrecisionValues(
            String name, String arguments, double x, String function, double value, String slopes) {
        Family family = Objects.requireNonNull(LAWS.get(name)).family();
        double[] given = numbers(arguments);
        for (int rows : new int[] {1, 40}) {
            // Each coordinate is the relative change of an argument in one row. Long vectors have their own kernels.
            ModelEvaluator model = Model.of(m -> {
                        Mat changes = m.params("change", rows, given.length, flat());
                        Expr[] a = new Expr[given.length];
                        for (int k = 0; k < a.length; k++) {
                            boolean whole = family.arguments().get(k).domain() == Bounds.COUNT;
                            a[k] = whole
                                    ? Real.of(given[k])
                                    : changes.column(k).plus(1).times(given[k]);
                        }
                        Distribution law = family.of(a);
                        m.factor(
                                switch (function) {
                                    case "cdf" -> law.logCdf(Real.of(x));
                                    case "survival" -> law.logSurvival(Real.of(x));
                                    default ->
                                        law.logDensity(Vec.of(new double[rows]).plus(x));
                                });
                    })
                    .evaluator();
            double[] gradient = new double[model.dimension()];
            assertClose(model.logDensityAndGradient(new double[gradient.length], gradient) / rows, value, 1e-11);
            assertClose(Arrays.copyOf(gradient, given.length), numbers(slopes), 1e-7);
        }
    }

    private static void assertTail(Function<Real, Distribution> law, Expr y, double at, double value, double slope) {
        ModelEvaluator model = Model.of(m -> m.observe("y", law.apply(m.param("u", flat())), y))
                .evaluator();
        double[] gradient = new double[1];
        assertClose(model.logDensityAndGradient(new double[] {at}, gradient), value, 1e-11);
        assertClose(gradient[0], slope, 1e-8);
    }

    @Test
    void categoriesAndCompoundLawsSurviveWhereTheirProbabilitiesUnderflow() {
        Real zero = Real.of(0);
        Real one = Real.of(1);
        Vec cuts = Vec.of(0.0, 50);
        // The first row of the table: log Φ(−100.5) and its slope.
        double logTail = -5055.6541952436599;
        double hazard = 2 * 50.2549741397;
        assertTail(u -> bernoulli(u.normalCdf()), zero, 100.5, logTail, -hazard);
        assertTail(u -> binomial(2, u.normalCdf()), zero, 100.5, 2 * logTail, -2 * hazard);
        assertTail(u -> bernoulli(u.logistic()), zero, 900, -900, -1);
        assertTail(u -> orderedProbit(u, cuts), one, -100.5, logTail, hazard);
        assertTail(u -> orderedProbit(u, cuts), one, 150.5, logTail, -hazard);
        assertTail(u -> orderedLogistic(u, cuts), one, 950, -900, -1);
        assertTail(u -> categoricalLogit(Vec.concat(zero, u)), zero, 900, -900, -1);
        assertTail(u -> multinomialLogit(2, Vec.concat(zero, u)), Vec.of(2.0, 0), 900, -1800, -2);
        assertTail(u -> normal(u, 1).censored(0, 1), zero, 100.5, logTail, -hazard);
        double logBell = -100.5 * 100.5 / 2 - Math.log(2 * Math.PI) / 2;
        assertTail(u -> normal(u, 1).truncated(-9, 0), zero, 100.5, logBell - logTail, hazard - 100.5);
        assertTail(u -> mixture(0.25, normal(u, 1), normal(200, 1)), zero, 100.5, logBell - Math.log(4), -100.5);
        assertTail(u -> poissonLog(u).zeroInflated(0.25), zero, 50, -Math.log(4), 0);
        assertTail(u -> poissonLog(u).truncated(1, Double.POSITIVE_INFINITY), one, -900, 0, 0);
    }

    @Test
    void aWildScaleNeverMakesATruncatedDensityInfinite() {
        for (double scale : new double[] {1e15, 1e17, 1e100}) {
            for (Distribution law : List.of(normal(0.3, scale), cauchy(7, scale), skewNormal(0, scale, 1))) {
                assertThat(law.truncated(0, 1).logDensity(Real.of(0.5)).node().values()[0])
                        .isLessThan(5);
            }
        }
    }

    /** Long arrays, and their blocks, take the slopes in the shapes from the step that computes the values. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5, 40, 1100})
    void tailsHaveThreeOrdersOfDerivativesInTheirShapes(int rows) {
        Vec x = Vec.of(DerivativeChecks.point(rows, 7)).times(0.45).plus(0.5);
        List<Function<Vec, Expr>> tails = List.of(
                p -> gamma(p.get(0).exp(), p.get(1).plus(1).exp()).logSurvival(x),
                p -> beta(x.times(p.get(0)).exp(), p.get(1).exp()).logCdf(x),
                p -> studentT(p.get(0).exp(), p.get(1), 0.5).logCdf(x),
                p -> vonMises(p.get(0), p.get(1).exp()).logCdf(x));
        for (Function<Vec, Expr> tail : tails) {
            ModelEvaluator model = Model.of(m -> m.factor(tail.apply(m.params("p", 2, flat()))))
                    .evaluator();
            DerivativeChecks.assertAllOrders(model, DerivativeChecks.point(2, rows));
        }
    }

    /** The ranges lie in the middle, in either far tail and against either edge. Their lower ends may move. */
    @Test
    void truncationDividesByTheProbabilityOfItsRange() {
        Vec from = Vec.of(0.2, 1e-4, 0.999, 0, 0.6);
        Vec to = Vec.of(0.7, 1e-3, 0.9999, 0.3, 1);
        Vec x = from.plus(to).times(0.5);
        List<Function<Vec, Distribution>> laws = List.of(
                p -> beta(p.get(0).exp(), p.get(1).exp()),
                p -> beta(p.get(0).plus(200), p.get(1).plus(300)),
                p -> vonMises(p.get(0), p.get(1).exp()),
                p -> vonMises(p.get(0), p.get(1).plus(3000)));
        for (Function<Vec, Distribution> law : laws) {
            for (double pace : new double[] {0, 0.1}) {
                Function<Vec, Vec> lower = p -> pace == 0
                        ? from
                        : from.times(p.get(2).square().times(-pace).exp());
                ExpressionChecks.assertSame(
                        3,
                        p -> law.apply(p).truncated(lower.apply(p), to).logDensity(x),
                        p -> law.apply(p).logDensity(x).minus(law.apply(p).logProbability(lower.apply(p), to)),
                        1e-8);
            }
        }
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    @Test
    void wildArgumentsNeitherThrowNorGiveAProbabilityAboveOne() {
        double[] wild = {1e-300, 1e-9, 0.5, 1e9, 1e300};
        for (double a : wild) {
            for (double b : wild) {
                for (Distribution law : List.of(
                        gamma(a, b),
                        beta(a, b),
                        studentT(a, 0, b),
                        negativeBinomial(a, b),
                        skewNormal(0, a, b),
                        vonMises(a, b),
                        betaBinomial(9, a, b))) {
                    Vec x = Vec.of(wild);
                    for (double value :
                            Vec.concat(law.logCdf(x), law.logSurvival(x)).node().values()) {
                        assertThat(value > 1e-12).as("%s %s %s", law, a, b).isFalse();
                    }
                }
            }
        }
    }
}
