package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.Beta;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.LaplaceDistribution;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.LogisticDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.ParetoDistribution;
import org.apache.commons.statistics.distribution.PascalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.distribution.WeibullDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every univariate distribution, against Commons Statistics or else against sums and quadrature. */
class DistributionsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final NormalDistribution UNIT = NormalDistribution.of(0, 1);
    private static final List<Case> CASES =
            Stream.of(continuous(), compound(), counts()).flatMap(List::stream).toList();

    /** A distribution with constant arguments, its oracle, and points in its support. */
    record Case(Distribution law, DoubleUnaryOperator logDensity, DoubleUnaryOperator cdf, double... points) {
        @Override
        public String toString() {
            return law + " " + law.arguments();
        }
    }

    private static Case of(Distribution law, ContinuousDistribution oracle) {
        double[] points = DoubleStream.of(0.01, 0.3, 0.6, 0.99)
                .map(oracle::inverseCumulativeProbability)
                .toArray();
        return new Case(law, oracle::logDensity, oracle::cumulativeProbability, points);
    }

    private static Case of(Distribution law, DiscreteDistribution oracle, double... points) {
        return new Case(law, x -> oracle.logProbability((int) x), x -> oracle.cumulativeProbability((int) x), points);
    }

    private static Case half(Distribution law, ContinuousDistribution unit, double scale) {
        return new Case(
                law,
                x -> unit.logDensity(x / scale) + Math.log(2 / scale),
                x -> 2 * unit.cumulativeProbability(x / scale) - 1,
                0.1,
                1,
                4);
    }

    /** Simpson's rule, split at zero, where a density may have a kink. */
    private static double integral(DoubleUnaryOperator f, double from, double to) {
        if (from < 0 && to > 0) {
            return integral(f, from, 0) + integral(f, 0, to);
        }
        int panels = 40_000;
        double sum = 0;
        for (int i = 0; i <= panels; i++) {
            int weight = i == 0 || i == panels ? 1 : i % 2 == 0 ? 2 : 4;
            sum += weight * f.applyAsDouble(from + (to - from) * i / panels);
        }
        return sum * (to - from) / (3 * panels);
    }

    /** A case whose oracle is a density up to a constant, integrated numerically. */
    private static Case integrated(Distribution law, DoubleUnaryOperator f, double from, double to, double... points) {
        double total = integral(f, from, to);
        return new Case(law, x -> Math.log(f.applyAsDouble(x) / total), x -> integral(f, from, x) / total, points);
    }

    private static Case summed(Distribution law, IntToDoubleFunction mass, double... points) {
        return new Case(
                law,
                x -> Math.log(mass.applyAsDouble((int) x)),
                x -> IntStream.rangeClosed(0, (int) x).mapToDouble(mass).sum(),
                points);
    }

    private static Case skewed(double shape) {
        DoubleUnaryOperator f = x -> UNIT.density(x / 2) * UNIT.cumulativeProbability(shape * x / 2);
        return integrated(skewNormal(0, 2, shape), f, -18, 18, -0.3, 0.05, 1, 4);
    }

    private static Case circular(double location, double concentration) {
        DoubleUnaryOperator f = x -> Math.exp(concentration * Math.cos(x - location));
        return integrated(vonMises(location, concentration), f, -Math.PI, Math.PI, -3, -0.8, -0.6, 2.5);
    }

    static List<Case> cases() {
        return CASES;
    }

    private static List<Case> continuous() {
        TDistribution t = TDistribution.of(3.5);
        GammaDistribution gamma = GammaDistribution.of(2.5, 1 / 1.5);
        TruncatedNormalDistribution tail = TruncatedNormalDistribution.of(1, 2, 21, 25);
        return List.of(
                of(normal(1, 2), NormalDistribution.of(1, 2)),
                of(cauchy(1, 2), CauchyDistribution.of(1, 2)),
                of(logNormal(0.5, 0.7), LogNormalDistribution.of(0.5, 0.7)),
                of(exponential(2), ExponentialDistribution.of(0.5)),
                of(gamma(2.5, 1.5), gamma),
                of(beta(2.5, 0.8), BetaDistribution.of(2.5, 0.8)),
                of(uniform(-1, 3), UniformContinuousDistribution.of(-1, 3)),
                of(normal(1, 2).truncated(0, INFINITY), TruncatedNormalDistribution.of(1, 2, 0, INFINITY)),
                of(normal(1, 2).truncated(-INFINITY, 0.5), TruncatedNormalDistribution.of(1, 2, -INFINITY, 0.5)),
                of(normal(1, 2).truncated(-3, 2), TruncatedNormalDistribution.of(1, 2, -3, 2)),
                new Case(
                        normal(1, 2).truncated(21, 25), tail::logDensity, tail::cumulativeProbability, 21.05, 21.2, 22),
                half(halfNormal(2), NormalDistribution.of(0, 1), 2),
                half(halfCauchy(2), CauchyDistribution.of(0, 1), 2),
                half(halfStudentT(3.5, 2), t, 2),
                new Case(
                        studentT(3.5, 1, 2),
                        x -> t.logDensity((x - 1) / 2) - Math.log(2),
                        x -> t.cumulativeProbability((x - 1) / 2),
                        -9,
                        1,
                        1.0001,
                        4),
                new Case(
                        inverseGamma(2.5, 1.5),
                        x -> gamma.logDensity(1 / x) - 2 * Math.log(x),
                        x -> gamma.survivalProbability(1 / x),
                        0.2,
                        1,
                        5),
                of(laplace(1, 2), LaplaceDistribution.of(1, 2)),
                of(logistic(1, 2), LogisticDistribution.of(1, 2)),
                of(weibull(1.7, 2), WeibullDistribution.of(1.7, 2)),
                of(pareto(1.5, 2.5), ParetoDistribution.of(1.5, 2.5)),
                skewed(3),
                skewed(-0.6),
                skewed(25),
                circular(2, 1.5),
                circular(-7, 60));
    }

    private static List<Case> compound() {
        TDistribution t = TDistribution.of(3.5);
        GammaDistribution gamma = GammaDistribution.of(2.5, 1 / 1.5);
        return List.of(
                integrated(gamma(2.5, 1.5).truncated(0.5, 4), gamma::density, 0.5, 4, 0.7, 2, 3.5),
                integrated(
                        beta(2.5, 0.8).truncated(0.2, 0.9), BetaDistribution.of(2.5, 0.8)::density, 0.2, 0.9, 0.3, 0.8),
                integrated(studentT(3.5, 0, 1).truncated(-1, 6), t::density, -1, 6, -0.5, 0, 5),
                new Case(
                        mixture(0.3, normal(0, 1), gamma(2.5, 1.5)),
                        x -> Math.log(0.3 * UNIT.density(x) + 0.7 * gamma.density(x)),
                        x -> 0.3 * UNIT.cumulativeProbability(x) + 0.7 * gamma.cumulativeProbability(x),
                        -1,
                        0.5,
                        4),
                integrated(
                        mixture(0.3, normal(0, 1), gamma(2.5, 1.5)).truncated(-1, 3),
                        x -> 0.3 * UNIT.density(x) + 0.7 * gamma.density(x),
                        -1,
                        3,
                        -0.5,
                        0.5,
                        2),
                new Case(
                        gamma(2.5, 1.5).censored(0.5, 3),
                        x -> Math.log(
                                x == 0.5
                                        ? gamma.cumulativeProbability(x)
                                        : x == 3 ? gamma.survivalProbability(x) : gamma.density(x)),
                        x -> x == 3 ? 1 : gamma.cumulativeProbability(x),
                        0.5,
                        1,
                        3),
                new Case(
                        gamma(2.5, 1.5).zeroInflated(0.2),
                        x -> Math.log(x == 0 ? 0.2 : 0.8 * gamma.density(x)),
                        x -> 0.2 + 0.8 * gamma.cumulativeProbability(x),
                        0,
                        1,
                        3),
                new Case(
                        normal(0, 1).zeroInflated(0.2).censored(-INFINITY, 1),
                        x -> Math.log(x == 0 ? 0.2 : 0.8 * (x == 1 ? UNIT.survivalProbability(1) : UNIT.density(x))),
                        x -> x == 1 ? 1 : (x < 0 ? 0 : 0.2) + 0.8 * UNIT.cumulativeProbability(x),
                        0,
                        -1,
                        1));
    }

    private static List<Case> counts() {
        PoissonDistribution poisson = PoissonDistribution.of(3.5);
        PascalDistribution pascal = PascalDistribution.of(4, 0.4);
        double chance = 1 / (1 + Math.exp(0.7));
        return List.of(
                of(negativeBinomial(6, 4), pascal, 0, 3, 30),
                of(negativeBinomialLog(Math.log(6), 4), pascal, 0, 3, 30),
                summed(
                        betaBinomial(20, 2.5, 0.7),
                        k -> Beta.value(k + 2.5, 20 - k + 0.7)
                                / (Beta.value(2.5, 0.7) * 21 * Beta.value(k + 1, 21 - k)),
                        0,
                        7,
                        19,
                        20),
                summed(poisson(3.5).zeroInflated(0.2), k -> (k == 0 ? 0.2 : 0) + 0.8 * poisson.probability(k), 0, 1, 7),
                summed(
                        poisson(3.5).truncated(1, INFINITY).zeroInflated(0.2),
                        k -> k == 0 ? 0.2 : 0.8 * poisson.probability(k) / poisson.survivalProbability(0),
                        0,
                        1,
                        7),
                summed(
                        poisson(3.5).censored(1, 5),
                        k -> k == 0 ? 0 : poisson.probability(k == 1 ? -1 : k - 1, k == 5 ? 99 : k),
                        1,
                        2,
                        5),
                summed(
                        negativeBinomial(6, 4).truncated(1.5, 8.5),
                        k -> k < 2 ? 0 : pascal.probability(k) / pascal.probability(1, 8),
                        2,
                        5,
                        8),
                summed(
                        mixture(0.4, binomial(4, 0.3), poisson(3.5)),
                        k -> 0.4 * BinomialDistribution.of(4, 0.3).probability(k) + 0.6 * poisson.probability(k),
                        0,
                        4,
                        7),
                of(bernoulli(0.3), BinomialDistribution.of(1, 0.3), 0, 1),
                of(bernoulliLogit(-0.7), BinomialDistribution.of(1, chance), 0, 1),
                of(binomial(9, 0.3), BinomialDistribution.of(9, 0.3), 0, 3, 9),
                of(binomialLogit(9, -0.7), BinomialDistribution.of(9, chance), 0, 3, 9),
                of(binomial(5000, 0.3), BinomialDistribution.of(5000, 0.3), 1460, 1500, 1530),
                summed(
                        binomialLogit(9, -0.7).truncated(1, INFINITY),
                        k -> k == 0
                                ? 0
                                : BinomialDistribution.of(9, chance).probability(k) / (1 - Math.pow(1 - chance, 9)),
                        1,
                        3,
                        9),
                summed(
                        negativeBinomial(6, 4).truncated(1, INFINITY).zeroInflated(0.2),
                        k -> k == 0 ? 0.2 : 0.8 * pascal.probability(k) / (1 - Math.pow(0.4, 4)),
                        0,
                        1,
                        7),
                summed(
                        negativeBinomial(6, 4).truncated(40, INFINITY),
                        k -> k < 40 ? 0 : pascal.probability(k) / pascal.survivalProbability(39),
                        40,
                        41,
                        42,
                        45),
                of(poisson(3.5), poisson, 0, 3, 11),
                of(poissonLog(Math.log(3.5)), poisson, 0, 3, 11),
                new Case(
                        poisson(3.5).truncated(1, INFINITY),
                        x -> poisson.logProbability((int) x) - Math.log(poisson.survivalProbability(0)),
                        x -> poisson.probability(0, (int) x) / poisson.survivalProbability(0),
                        1,
                        3,
                        11));
    }

    /** Returns the law with something added to each argument that need not be whole. */
    private static Distribution shifted(Case c, IntFunction<Expr> shift) {
        Family family = c.law().family();
        Expr[] arguments = c.law().arguments().toArray(new Expr[0]);
        boolean discrete = !((Bounds) c.law().support()).isContinuous();
        for (int k = 0; k < arguments.length; k++) {
            Family.Argument declared = family.arguments().get(k);
            boolean whole = declared.domain() == Bounds.COUNT
                    || (discrete && declared.name().endsWith("bound"));
            arguments[k] = whole ? arguments[k] : arguments[k].plus(shift.apply(k));
        }
        return family.of(arguments);
    }

    /** Long vectors have kernels and rewrites of their own. */
    @ParameterizedTest
    @MethodSource("cases")
    void manyRowsWithTheirOwnArgumentsEqualTheSumOfSingleRows(Case c) {
        int rows = 140;
        int width = c.law().arguments().size();
        double[] data = IntStream.range(0, rows)
                .mapToDouble(i -> c.points()[i % c.points().length])
                .toArray();
        ModelEvaluator together = Model.of(m -> {
                    Mat shifts = m.params("shift", rows, width, flat()).times(0.001);
                    m.observe("y", shifted(c, shifts::column), data);
                })
                .evaluator();
        List<ModelEvaluator> single = Arrays.stream(c.points())
                .mapToObj(y -> Model.of(m -> m.observe(
                                "y", shifted(c, m.params("shift", width, flat()).times(0.001)::get), y))
                        .evaluator())
                .toList();
        double[] position = point(rows * width, 1);
        double[] slopes = gradient(together, position);
        double total = 0;
        for (int i = 0; i < rows; i++) {
            double[] own = new double[width];
            total += single.get(i % single.size())
                    .logDensityAndGradient(Arrays.copyOfRange(position, i * width, (i + 1) * width), own);
            assertClose(Arrays.copyOfRange(slopes, i * width, (i + 1) * width), own, 1e-11);
        }
        assertClose(together.logDensity(position), total, 1e-11);
    }

    private static double[] values(Expr constant) {
        return constant.node().values();
    }

    @ParameterizedTest
    @MethodSource("cases")
    void densityAndCdfMatchTheOracle(Case c) {
        Vec x = Vec.of(c.points());
        assertClose(
                values(c.law().logDensity(x)),
                Arrays.stream(c.points()).map(c.logDensity()).toArray(),
                1e-11);
        double[] cdf = Arrays.stream(c.points()).map(c.cdf()).toArray();
        assertClose(values(c.law().logCdf(x).exp()), cdf, 1e-11);
        assertClose(values(c.law().logSurvival(x).expm1().negate()), cdf, 1e-11);
        assertThat(values(c.law().logCdf(Vec.of(-INFINITY, INFINITY)))).containsExactly(-INFINITY, 0);
        assertThat(values(c.law().logSurvival(Vec.of(-INFINITY, INFINITY)))).containsExactly(0, -INFINITY);
    }

    @ParameterizedTest
    @MethodSource("cases")
    void derivativesInEveryContinuousArgumentAreRight(Case c) {
        Family family = c.law().family();
        Model model = Model.of(m -> {
            Vec shift = m.params("shift", family.arguments().size() + 1, normal(0, 1))
                    .times(0.001);
            Distribution law = shifted(c, shift::get);
            m.observe("y", law, c.points());
            Vec inner = Vec.of(Arrays.copyOf(c.points(), c.points().length - 1));
            m.factor(law.logCdf(inner).plus(law.logSurvival(inner).times(0.5)));
            if (((Bounds) c.law().support()).isContinuous()) {
                Real x = shift.get(shift.length() - 1).plus(c.points()[1]);
                m.factor(law.logDensity(x)
                        .plus(law.logCdf(x))
                        .plus(law.logSurvival(x).times(0.5)));
            }
        });
        // The arguments move little, to keep the points in the support, so the likelihood is magnified to match.
        assertAllOrders(model.evaluator().at(1000), point(model.dimension(), 1));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void noDataLeaveThePriorAndALoopEqualsAVector(Case c) {
        double[] data = IntStream.range(0, 12)
                .mapToDouble(i -> c.points()[i % c.points().length])
                .toArray();
        ModelEvaluator empty = Model.of(m -> {
                    m.param("unused", normal(0, 1));
                    m.observe("y", c.law(), new double[0]);
                })
                .evaluator();
        ModelEvaluator loop = Model.of(m -> {
                    m.param("unused", normal(0, 1));
                    Arrays.stream(data).forEach(y -> m.observe(c.law(), y));
                })
                .evaluator();
        assertThat(empty.logLikelihood(new double[1])).isZero();
        assertClose(
                loop.logLikelihood(new double[1]),
                Arrays.stream(data).map(c.logDensity()).sum(),
                1e-9);
    }

    /** By the DKW inequality, each case fails by chance with probability below 1e-6. */
    @ParameterizedTest
    @MethodSource("cases")
    void drawsFollowTheCdf(Case c) {
        double[] draws = new double[c.points()[0] > 20 ? 2000 : 20_000];
        double[][] arguments =
                c.law().arguments().stream().map(DistributionsTest::values).toArray(double[][]::new);
        c.law().family().drawAll(new KeyedRandom(1), Shape.vector(draws.length), arguments, draws);
        for (double x : c.points()) {
            double share =
                    (double) Arrays.stream(draws).filter(draw -> draw <= x).count() / draws.length;
            assertThat(share)
                    .isCloseTo(c.cdf().applyAsDouble(x), within(Math.sqrt(Math.log(2e6) / (2 * draws.length))));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 100, 2000})
    void aMixtureHasDerivativesWhereSeveralComponentsAreImpossible(int rows) {
        double[] y = new double[rows];
        Arrays.setAll(y, i -> -1 - i / (double) rows);
        ModelEvaluator density = Model.of(m -> {
                    Vec weights = m.params("weights", 3, Distributions.dirichlet(1));
                    Distribution rest = Distributions.normal(m.param("mean", flat()), 1);
                    m.observe(
                            "y", Distributions.mixture(weights, Distributions.exponential(1), uniform(0, 2), rest), y);
                })
                .evaluator();
        DerivativeChecks.assertAllOrders(density, DerivativeChecks.point(3, 1));
        ExpressionChecks.assertAllOrders(2, p -> {
            Vec never = Vec.filled(rows, Double.NEGATIVE_INFINITY).plus(p.get(0));
            return never.logAddExp(never.plus(1)).logAddExp(Vec.of(y).times(p.get(1)));
        });
    }

    /** The first and third components are impossible for every value, and the second lies 900 deviations away. */
    @ParameterizedTest
    @ValueSource(ints = {1, 5, 100, 2000})
    void aMixtureOfManyComponentsIsTheSumOfThoseThatArePossible(int rows) {
        double[] y = new double[rows];
        Arrays.setAll(y, i -> -1 - i / (double) rows);
        ModelEvaluator density = Model.of(m -> {
                    Real step = m.param("step", flat());
                    Distribution law = Distributions.mixture(Vec.filled(8, 0.125), k -> switch (k) {
                        case 0, 2 -> Distributions.exponential(step.exp());
                        case 1 -> Distributions.normal(step.plus(900), 1);
                        default -> Distributions.normal(step.times(k), 1);
                    });
                    m.observe("y", law, y);
                })
                .evaluator();
        double expected = 0;
        for (double value : y) {
            double sum = 0;
            for (int k = 3; k < 8; k++) {
                sum += NormalDistribution.of(-0.3 * k, 1).density(value) / 8;
            }
            expected += Math.log(sum);
        }
        DerivativeChecks.assertClose(density.logDensity(new double[] {-0.3}), expected, 1e-13);
        DerivativeChecks.assertAllOrders(density, new double[] {-0.3});
    }

    @Test
    void parametersOutsideADomainOrDataOutsideAMovingSupportAreRejected() {
        ModelEvaluator chance = Model.of(m -> m.observe("y", bernoulli(m.param("p", flat())), 1))
                .evaluator();
        assertThat(chance.logDensity(new double[] {1.5})).isNaN();
        ModelEvaluator width = Model.of(m -> m.observe("y", uniform(0, m.param("w", flat())), new double[] {1, 3}))
                .evaluator();
        assertThat(width.logDensity(new double[] {2})).isEqualTo(Double.NEGATIVE_INFINITY);
        assertClose(width.logDensity(new double[] {4}), -2 * Math.log(4), 1e-14);
    }
}
