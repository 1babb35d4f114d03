package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.LogNormalDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every univariate distribution against Commons Statistics. */
class DistributionsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** A distribution with constant arguments, its oracle, and points in its support. */
    private record Case(Distribution law, DoubleUnaryOperator logDensity, DoubleUnaryOperator cdf, double... points) {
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

    static List<Case> cases() {
        TDistribution t = TDistribution.of(3.5);
        GammaDistribution gamma = GammaDistribution.of(2.5, 1 / 1.5);
        PoissonDistribution poisson = PoissonDistribution.of(3.5);
        TruncatedNormalDistribution tail = TruncatedNormalDistribution.of(1, 2, 21, 25);
        double chance = 1 / (1 + Math.exp(0.7));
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
                of(bernoulli(0.3), BinomialDistribution.of(1, 0.3), 0, 1),
                of(bernoulliLogit(-0.7), BinomialDistribution.of(1, chance), 0, 1),
                of(binomial(9, 0.3), BinomialDistribution.of(9, 0.3), 0, 3, 9),
                of(binomialLogit(9, -0.7), BinomialDistribution.of(9, chance), 0, 3, 9),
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
        if (!c.law().toString().startsWith("bernoulli")) {
            double[] cdf = Arrays.stream(c.points()).map(c.cdf()).toArray();
            assertClose(values(c.law().logCdf(x).exp()), cdf, 1e-11);
            assertClose(values(c.law().logSurvival(x).expm1().negate()), cdf, 1e-11);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void derivativesInEveryContinuousArgumentAreRight(Case c) {
        Family family = c.law().family();
        Model model = Model.of(m -> {
            Vec shift = m.params("shift", family.arguments().size() + 1, normal(0, 1))
                    .times(0.001);
            Expr[] arguments = c.law().arguments().toArray(new Expr[0]);
            boolean discrete = ((Bounds) c.law().support()).isDiscrete();
            for (int k = 0; k < arguments.length; k++) {
                Family.Argument declared = family.arguments().get(k);
                boolean whole = declared.domain() == Bounds.COUNT
                        || (discrete && declared.name().endsWith("bound"));
                arguments[k] = whole ? arguments[k] : arguments[k].plus(shift.get(k));
            }
            m.observe("y", family.of(arguments), c.points());
            if (!discrete) {
                m.factor(family.of(arguments)
                        .logDensity(shift.get(arguments.length).plus(c.points()[1])));
            }
        });
        // The arguments move little, to keep the points in the support, so the likelihood is magnified to match.
        assertAllOrders(model.evaluator().at(1000), point(model.dimension(), 1));
    }

    /** By the DKW inequality, each case fails by chance with probability below 1e-6. */
    @ParameterizedTest
    @MethodSource("cases")
    void drawsFollowTheCdf(Case c) {
        double[] draws = new double[c.points()[0] > 20 ? 300 : 20_000];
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
