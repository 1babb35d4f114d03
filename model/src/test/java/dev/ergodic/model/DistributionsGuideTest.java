package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.GumbelDistribution;
import org.apache.commons.statistics.distribution.WeibullDistribution;
import org.junit.jupiter.api.Test;

/** The code in docs/distributions.md. */
class DistributionsGuideTest {
    static final class Gumbel extends Family {
        static final Family FAMILY = new Gumbel();

        private Gumbel() {
            super("gumbel", real("location"), positive("scale"));
        }

        @Override
        public Expr logDensity(Expr x, Expr... a) {
            Expr z = x.minus(a[0]).div(a[1]);
            return logCdf(x, a).minus(z).minus(a[1].log());
        }

        @Override
        public Constraint support(Expr... a) {
            return Bounds.REAL;
        }

        @Override
        public Expr logCdf(Expr x, Expr... a) {
            return a[0].minus(x).div(a[1]).exp().negate();
        }

        @Override
        public double draw(UniformRandomProvider random, double... a) {
            return a[0] - a[1] * Math.log(-Math.log(random.nextDouble()));
        }
    }

    @Test
    void aNewFamilyComposesLikeTheRest() {
        double[] peaks = {3.1, 4.6, 8, 2.7};
        Model floods = Model.of(m -> {
            Real location = m.param("location", normal(0, 10));
            Real scale = m.param("scale", halfNormal(5));
            m.observe("peak", Gumbel.FAMILY.of(location, scale).censored(Double.NEGATIVE_INFINITY, 8), peaks);
        });
        GumbelDistribution oracle = GumbelDistribution.of(3, 2);
        double[] x = floods.positionOf(new double[] {3, 2});
        double expected = Arrays.stream(peaks)
                .map(y -> y == 8 ? Math.log(oracle.survivalProbability(y)) : oracle.logDensity(y))
                .sum();
        assertClose(floods.evaluator().logLikelihood(x), expected, 1e-13);
        assertAllOrders(floods.evaluator(), x);

        // By the DKW inequality this fails by chance less than once in 10⁶.
        double[] draws = new double[20_000];
        Gumbel.FAMILY.drawAll(new KeyedRandom(1), Shape.vector(draws.length), new double[][] {{3}, {2}}, draws);
        Arrays.sort(draws);
        assertClose(oracle.cumulativeProbability(draws[draws.length / 4]) - 0.25, 0, 0.02);
    }

    @Test
    void survivalWithDelayedEntry() {
        double[] entry = {0, 1, 0.5};
        double[] exit = {2, 4, 3};
        boolean[] stillAlive = {false, true, false};
        Model survival = Model.of(m -> {
            Distribution lifetime = weibull(m.param("shape", gamma(2, 1)), m.param("scale", logNormal(0, 2)));
            m.observe(
                    "exit",
                    lifetime.truncated(Vec.of(entry), Double.POSITIVE_INFINITY).rightCensored(stillAlive),
                    exit);
        });
        WeibullDistribution oracle = WeibullDistribution.of(1.5, 3);
        double expected = oracle.density(2)
                * oracle.survivalProbability(4)
                * oracle.density(3)
                / (oracle.survivalProbability(1) * oracle.survivalProbability(0.5));
        assertClose(
                survival.evaluator().logLikelihood(survival.positionOf(new double[] {1.5, 3})),
                Math.log(expected),
                1e-13);
    }
}
