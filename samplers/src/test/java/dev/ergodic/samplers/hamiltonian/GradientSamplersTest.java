package dev.ergodic.samplers.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Summary;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.chain.ChainSampler;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * What every sampler here must survive. Moments are held to 5.5 Monte Carlo errors: a false alarm in 4e-8 of
 * comparisons, or 1e-5 of runs of this class.
 */
class GradientSamplersTest {
    private static final double ERRORS = 5.5;

    /** One coordinate's log density and its three derivatives. */
    private interface Term {
        double derivative(int coordinate, int order, double x);
    }

    private record Independent(int dimension, Term term) implements ThirdOrderLogDensity {
        @Override
        public double logDensity(double[] x) {
            return logDensityAndGradient(x, new double[dimension]);
        }

        @Override
        public double logDensityAndGradient(double[] x, double[] gradient) {
            double sum = 0;
            for (int i = 0; i < dimension; i++) {
                sum += term.derivative(i, 0, x[i]);
                gradient[i] = term.derivative(i, 1, x[i]);
            }
            return sum;
        }

        @Override
        public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
            for (int i = 0; i < dimension; i++) {
                Arrays.fill(hessian[i], 0);
                hessian[i][i] = term.derivative(i, 2, x[i]);
            }
            return logDensityAndGradient(x, gradient);
        }

        @Override
        public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
            Arrays.setAll(result, i -> weights[i][i] * term.derivative(i, 3, x[i]));
        }
    }

    static Stream<Named<ChainSampler<? super ThirdOrderLogDensity>>> samplers() {
        return Stream.<ChainSampler<? super ThirdOrderLogDensity>>of(
                        Nuts.defaults(),
                        Mala.defaults(),
                        Barker.defaults(),
                        Hmc.defaults(),
                        Aaps.defaults(),
                        Mams.defaults(),
                        Walnuts.defaults(),
                        H2mc.defaults(),
                        RiemannianHmc.defaults())
                .map(sampler -> Named.of(sampler.getClass().getSimpleName(), sampler));
    }

    private static double normal(int order, double x, double sd) {
        return switch (order) {
            case 0 -> -x * x / (2 * sd * sd);
            case 1 -> -x / (sd * sd);
            case 2 -> -1 / (sd * sd);
            default -> 0;
        };
    }

    private static ThirdOrderLogDensity normals(int dimension, double sd) {
        return new Independent(dimension, (_, order, x) -> normal(order, x, sd));
    }

    private static void assertMoments(Chains fit, int coordinate, double mean, double sd) {
        VariableSummary estimate = fit.summary().get("x[" + coordinate + "]");
        assertThat(estimate.essBulk()).isGreaterThan(100);
        assertThat(estimate.mean()).isCloseTo(mean, within(ERRORS * estimate.mcseMean()));
        assertThat(estimate.sd()).isCloseTo(sd, within(ERRORS * estimate.mcseSd()));
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void worksInNaturalUnits(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        double[] means = {5, 1e5, -3e8};
        double[] sds = {1e-6, 1, 1e6};
        ThirdOrderLogDensity density = new Independent(3, (i, order, x) -> normal(order, x - means[i], sds[i]));
        Chains fit = Sampling.of(density).using(sampler).draws(2000).seed(1).run();
        for (int i = 0; i < means.length; i++) {
            assertMoments(fit, i, means[i], sds[i]);
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void noLengthOfWarmupFails(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        Plan<Chains> plan =
                Sampling.of(normals(2, 0.01)).using(sampler).chains(1).draws(2).seed(1);
        for (int length = 0; length <= 200; length++) {
            Chains fit = plan.warmup(length).run();
            assertThat(fit.warmupIterations()).isEqualTo(length);
            assertThat(fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0][0])
                    .isPositive()
                    .isFinite();
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void survivesFewerDrawsThanDimensionsAndAStartAtTheMode(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        boolean cubic = sampler instanceof H2mc || sampler instanceof RiemannianHmc;
        int dimension = cubic ? 12 : 60;
        Chains fit = Sampling.of(normals(dimension, 1))
                .using(sampler)
                .chains(1)
                .warmup(cubic ? 20 : 50)
                .draws(cubic ? 2000 : 10_000)
                .startAt(new double[dimension])
                .seed(1)
                .run();
        assertMoments(fit, 0, 0, 1);
        assertMoments(fit, dimension - 1, 0, 1);
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void survivesAConstantGradient(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        ThirdOrderLogDensity exponential = new Independent(
                2,
                (i, order, x) -> i == 1
                        ? normal(order, x, 1)
                        : switch (order) {
                            case 0 -> x > 0 ? -x : Double.NEGATIVE_INFINITY;
                            case 1 -> -1;
                            default -> 0;
                        });
        Chains fit = Sampling.of(exponential).using(sampler).draws(2000).seed(1).run();
        assertThat(fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0][0])
                .isPositive()
                .isFinite();
        if (sampler instanceof Aaps) {
            // It loses every path that meets the wall, which is nearly all of them.
            assertThat(fit.summary().toString()).contains("NOT CONVERGED", "divergence");
        } else {
            assertMoments(fit, 0, 1, 1);
            assertMoments(fit, 1, 0, 1);
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void anImproperTargetEndsUnconverged(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        ThirdOrderLogDensity improper = new Independent(2, (i, order, x) -> {
            double p = 1 / (1 + Math.exp(-x));
            return i == 1
                    ? normal(order, x, 1)
                    : switch (order) {
                        case 0 -> -Math.max(x, 0) - Math.log1p(Math.exp(-Math.abs(x)));
                        case 1 -> -p;
                        case 2 -> -p * (1 - p);
                        default -> -p * (1 - p) * (1 - 2 * p);
                    };
        });
        Summary summary = Sampling.of(improper)
                .using(sampler)
                .warmup(100)
                .draws(100)
                .seed(1)
                .run()
                .summary();
        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).contains("x[0]", "improper");
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void nanOnHalfTheLineIsReportedAndTheStepStaysFinite(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        ThirdOrderLogDensity half =
                new Independent(2, (i, order, x) -> i == 0 && x < 0 ? Double.NaN : normal(order, x, 1));
        Chains fit = Sampling.of(half).using(sampler).draws(200).seed(1).run();
        assertThat(fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0][0])
                .isPositive()
                .isFinite();
        assertThat(fit.summary().converged()).isFalse();
        assertThat(fit.summary().toString()).contains("NaN");
    }

    @Test
    void aFixedPathOverATinyTargetIsCappedAndSaysSo() {
        Chains fit = Sampling.of(normals(1, 1e-9))
                .using(Hmc.defaults().unitMetric().pathLength(1))
                .chains(1)
                .draws(50)
                .startAt(1e-9)
                .seed(1)
                .run();
        assertThat(fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0][0]).isBetween(1e-11, 2e-9);
        assertThat(Arrays.stream(fit.statistic(Statistic.STEPS).orElseThrow()[0])
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(2 * PathKernel.MOST_STEPS);
        assertThat(fit.summary().toString()).contains("cut short");
    }

    @Test
    void aCountOfStepsIsExactUnlessJitterIsAskedFor() {
        Hmc fixed = Hmc.defaults().unitMetric().stepSize(0.1);
        assertThat(stepsOf(fixed.steps(37))).containsOnly(37);
        assertThat(stepsOf(fixed.pathLength(3.7).jitter(0))).containsOnly(37);
        assertThat(stepsOf(fixed.jitter(0.2).steps(10))).containsOnly(8, 9, 10, 11, 12);
        Plan<Chains> plan = Sampling.of(normals(2, 1))
                .using(fixed.steps(37))
                .chains(1)
                .warmup(0)
                .seed(1);
        assertThat(plan.draws(30).run().gradientEvaluations()
                        - plan.draws(20).run().gradientEvaluations())
                .isEqualTo(370);
    }

    @Test
    void thePathIsLearnedFromTheWidestDirection() {
        ThirdOrderLogDensity wide = new Independent(4, (i, order, x) -> normal(order, x, i == 0 ? 1 : 30));
        assertMoments(
                Sampling.of(wide)
                        .using(Hmc.defaults().unitMetric())
                        .draws(250)
                        .seed(1)
                        .run(),
                1,
                0,
                30);
        assertMoments(
                Sampling.of(wide)
                        .using(Aaps.defaults().unitMetric())
                        .draws(250)
                        .seed(1)
                        .run(),
                1,
                0,
                30);
    }

    @Test
    void barkerClimbsAGradientThatWouldOverflowItsRatio() {
        Chains fit = Sampling.of(normals(2000, 1e-3))
                .using(Barker.defaults().unitMetric().stepSize(0.01))
                .chains(1)
                .warmup(0)
                .draws(20)
                .keep("x[0]")
                .startAt(DoubleStream.generate(() -> 5).limit(2000).toArray())
                .seed(1)
                .run();
        assertThat(fit.acceptanceRate()).isGreaterThan(0.99);
        assertThat(fit.values("x[0]")[0][19]).isLessThan(4.95);
    }

    @Test
    void badSettingsAreRefusedByName() {
        assertThatThrownBy(() -> Hmc.defaults().steps(0)).hasMessageContaining("steps");
        assertThatThrownBy(() -> Hmc.defaults().jitter(Double.NaN)).hasMessageContaining("jitter");
        assertThatThrownBy(() -> Mams.defaults().pathLength(-1)).hasMessageContaining("pathLength");
        assertThatThrownBy(() -> Aaps.defaults().segments(-1)).hasMessageContaining("segments");
        assertThatThrownBy(() -> Walnuts.defaults().tolerance(0)).hasMessageContaining("tolerance");
        assertThatThrownBy(() -> RiemannianHmc.defaults().softAbs(0)).hasMessageContaining("softAbs");
        assertThatThrownBy(() -> H2mc.defaults().spreadLimit(0)).hasMessageContaining("spreadLimit");
        assertThatThrownBy(
                        () -> Sampling.of(normals(1, 1)).using(Mams.defaults()).run())
                .hasMessageContaining("at least 2 dimensions");
        assertThatThrownBy(() ->
                        Sampling.of(normals(1001, 1)).using(H2mc.defaults()).run())
                .hasMessageContaining("at most 1000 dimensions");
    }

    private static double[] stepsOf(Hmc hmc) {
        return Sampling.of(normals(2, 1))
                .using(hmc)
                .chains(1)
                .warmup(0)
                .draws(300)
                .seed(1)
                .run()
                .statistic(Statistic.STEPS)
                .orElseThrow()[0];
    }
}
