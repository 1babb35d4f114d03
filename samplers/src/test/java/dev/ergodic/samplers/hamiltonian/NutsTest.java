package dev.ergodic.samplers.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.samplers.adapt.Metrics;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moments are held to 5.5 Monte Carlo errors: a false alarm in 3e-8 of comparisons, or 1e-5 of runs of this class. */
class NutsTest {
    private static final double ERRORS = 5.5;

    private static GradientLogDensity independent(double[] means, double[] sds) {
        return GradientLogDensity.of(means.length, (x, gradient) -> {
            double sum = 0;
            for (int i = 0; i < x.length; i++) {
                double z = (x[i] - means[i]) / sds[i];
                gradient[i] = -z / sds[i];
                sum -= z * z / 2;
            }
            return sum;
        });
    }

    /** Unit variances, with correlation^|i − j| between coordinates. */
    private static GradientLogDensity autoregressive(int dimension, double correlation) {
        double precision = 1 / (1 - correlation * correlation);
        return GradientLogDensity.of(dimension, (x, gradient) -> {
            double sum = -x[0] * x[0] / 2;
            gradient[0] = -x[0];
            for (int i = 1; i < dimension; i++) {
                double residual = x[i] - correlation * x[i - 1];
                sum -= precision * residual * residual / 2;
                gradient[i] -= precision * residual;
                gradient[i - 1] += precision * correlation * residual;
            }
            return sum;
        });
    }

    private static void assertMoments(Chains fit, int coordinate, double mean, double sd) {
        VariableSummary estimate = fit.summary().get("x[" + coordinate + "]");
        assertThat(estimate.essBulk()).isGreaterThan(200);
        assertThat(estimate.mean()).isCloseTo(mean, within(ERRORS * estimate.mcseMean()));
        assertThat(estimate.sd()).isCloseTo(sd, within(ERRORS * estimate.mcseSd()));
    }

    @Test
    void worksInNaturalUnits() {
        double[] means = {5, 1e5, -3e8};
        double[] sds = {1e-6, 1, 1e6};
        Chains fit = Sampling.of(independent(means, sds))
                .using(Nuts.defaults())
                .seed(1)
                .run();
        for (int i = 0; i < means.length; i++) {
            assertMoments(fit, i, means[i], sds[i]);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 80})
    void defaultsLearnStrongCorrelations(int dimension) {
        Chains fit = Sampling.of(autoregressive(dimension, 0.999))
                .using(Nuts.defaults())
                .seed(1)
                .run();
        assertMoments(fit, 0, 0, 1);
        assertMoments(fit, dimension / 2, 0, 1);
        // A diagonal metric needs over a hundred gradients for each draw.
        assertThat(fit.gradientEvaluations()).isLessThan(25 * 4000);
    }

    @Test
    void everyKindOfMetricGivesTheSameLaw() {
        double[][] covariance = {{1, 0.9}, {0.9, 1}};
        for (Nuts nuts : List.of(
                Nuts.defaults().metric(Metrics.diagonal()),
                Nuts.defaults().metric(Metrics.lowRank()),
                Nuts.defaults().metric(Metrics.dense()),
                Nuts.defaults().metric(Metrics.ofCovariance(covariance)),
                Nuts.defaults().unitMetric())) {
            assertMoments(
                    Sampling.of(autoregressive(2, 0.9))
                            .using(nuts)
                            .draws(2000)
                            .seed(1)
                            .run(),
                    1,
                    0,
                    1);
        }
    }

    @Test
    void noWarmupKeepsTheStepAndNoLengthFails() {
        Nuts nuts = Nuts.defaults().warmup(Nuts.defaults().warmup().initialStepSize(0.005));
        Plan<Chains> plan = Sampling.of(independent(new double[] {0}, new double[] {0.01}))
                .using(nuts)
                .chains(2)
                .draws(5)
                .seed(1);
        assertThat(plan.warmup(0).run().statistic(Statistic.STEP_SIZE).orElseThrow()[1])
                .containsOnly(0.005);
        for (int length = 0; length <= 200; length++) {
            Chains fit = plan.warmup(length).run();
            assertThat(fit.warmupIterations()).isEqualTo(length);
            assertThat(fit.drawCount()).isEqualTo(5);
            assertThat(fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0][0])
                    .isPositive()
                    .isFinite();
        }
    }

    @Test
    void survivesFewerDrawsThanDimensionsAndAStartAtTheMode() {
        Chains fit = Sampling.of(autoregressive(60, 0))
                .using(Nuts.defaults())
                .chains(1)
                .warmup(50)
                .draws(3000)
                .startAt(new double[60])
                .seed(1)
                .run();
        assertMoments(fit, 0, 0, 1);
        assertMoments(fit, 59, 0, 1);
    }

    @Test
    void survivesAConstantGradient() {
        GradientLogDensity exponential = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = -1;
            return x[0] > 0 ? -x[0] : Double.NEGATIVE_INFINITY;
        });
        assertMoments(
                Sampling.of(exponential)
                        .using(Nuts.defaults())
                        .draws(10_000)
                        .seed(1)
                        .run(),
                0,
                1,
                1);
    }

    @Test
    void anImproperTargetEndsAndIsNamed() {
        GradientLogDensity improper = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = -1 / (1 + Math.exp(-x[0]));
            return -Math.max(x[0], 0) - Math.log1p(Math.exp(-Math.abs(x[0])));
        });
        Summary summary =
                Sampling.of(improper).using(Nuts.defaults()).seed(1).run().summary();
        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).contains("x[0]", "improper");
    }

    @Test
    void nanOnHalfTheLineIsReportedAndTheStepStaysFinite() {
        GradientLogDensity half = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = -x[0];
            return x[0] > 0 ? -x[0] * x[0] / 2 : Double.NaN;
        });
        Chains fit = Sampling.of(half).using(Nuts.defaults()).seed(1).run();
        assertThat(fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0][0])
                .isPositive()
                .isFinite();
        assertThat(fit.summary().converged()).isFalse();
        assertThat(fit.summary().toString()).contains("NaN");
    }

    @Test
    void aNanGradientIsAnErrorThatNamesIt() {
        GradientLogDensity broken = GradientLogDensity.of(2, (x, gradient) -> {
            gradient[1] = Double.NaN;
            return -x[0] * x[0];
        });
        assertThatThrownBy(() -> Sampling.of(broken).using(Nuts.defaults()).run())
                .isInstanceOf(SamplingException.class)
                .hasMessageContaining("gradient with respect to x[1] is NaN");
    }

    @Test
    void aWrongGradientIsAnErrorThatNamesTheCoordinate() {
        GradientLogDensity wrong = GradientLogDensity.of(3, (x, gradient) -> {
            gradient[0] = -x[0];
            gradient[1] = -1.02 * x[1];
            gradient[2] = -x[2];
            return -Vectors.dot(x, x) / 2;
        });
        Plan<Chains> plan = Sampling.of(wrong).using(Nuts.defaults()).draws(10).seed(1);
        assertThatThrownBy(plan::run).isInstanceOf(SamplingException.class).hasMessageContaining("x[1] is wrong");
        assertThat(plan.skipGradientCheck().run().drawCount()).isEqualTo(10);
    }

    @Test
    void aRightGradientPassesWhateverItsKinksUnitsAndOffset() {
        GradientLogDensity awkward = GradientLogDensity.of(4, (x, gradient) -> {
            gradient[0] = -Math.signum(x[0]);
            gradient[1] = -x[1] * 1e12;
            gradient[2] = -x[2] * 1e-12;
            gradient[3] = 1e4 * Math.cos(1e4 * x[3]);
            return 1e9 - Math.abs(x[0]) - x[1] * x[1] * 0.5e12 - x[2] * x[2] * 0.5e-12 + Math.sin(1e4 * x[3]);
        });
        for (int seed = 0; seed < 300; seed++) {
            Plan<Chains> plan = Sampling.of(awkward)
                    .using(Nuts.defaults().maxDepth(1))
                    .chains(1)
                    .warmup(0)
                    .draws(1)
                    .seed(seed);
            assertThat(plan.run().drawCount()).isEqualTo(1);
            assertThat(plan.startAt(0, 0, 0, 0).run().drawCount()).isEqualTo(1);
        }
    }

    @Test
    void badSettingsAreRefusedByName() {
        assertThatThrownBy(() -> Nuts.defaults().targetAcceptance(1)).hasMessageContaining("targetAcceptance");
        assertThatThrownBy(() -> Nuts.defaults().stepSize(Double.NaN)).hasMessageContaining("stepSize");
        assertThatThrownBy(() -> Nuts.defaults().maxDepth(0)).hasMessageContaining("maxDepth");
        assertThatThrownBy(() -> Sampling.of(autoregressive(3, 0))
                        .using(Nuts.defaults().metric(Metric.identity(2)))
                        .run())
                .hasMessageContaining("metric has dimension 2");
    }
}
