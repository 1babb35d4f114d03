package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Summary;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Vectors;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.langevin.Ula;
import dev.ergodic.samplers.pdmp.BouncyParticle;
import dev.ergodic.samplers.pdmp.SgPdmp;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Estimates are held to 5 Monte Carlo errors: a false alarm in under 1e-4 of runs of this class. */
class LargeDataTest {
    private static final double ERRORS = 5;

    private static void assertVariance(Chains fit, double variance) {
        for (VariableSummary x : fit.summary().variables()) {
            assertThat(x.mcseSd()).isLessThan(0.01 * x.sd());
            assertThat(x.sd()).isCloseTo(Math.sqrt(variance), within(ERRORS * x.mcseSd()));
        }
    }

    /** A tuned approximate method may be off by 4% in spread, beyond its Monte Carlo error. */
    private static void assertNearTruth(Chains fit, KnownTarget<?> target) {
        assertThat(fit.summary().approximate()).isTrue();
        for (int i = 0; i < target.dimension(); i++) {
            VariableSummary x = fit.summary().get("x[" + i + "]");
            double sd = Math.sqrt(target.variance(i));
            assertThat(x.essBulk()).isGreaterThan(400);
            assertThat(x.mean()).isCloseTo(target.mean(i), within(ERRORS * x.mcseMean()));
            assertThat(x.sd()).isCloseTo(sd, within(0.04 * sd + ERRORS * x.mcseSd()));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 1, 1.5})
    void ulaHasItsClosedFormVariance(double step) {
        Chains fit = Sampling.of(Targets.standard())
                .using(Ula.defaults().stepSize(step).unitMetric())
                .draws(20_000)
                .seed(1)
                .run();
        assertVariance(fit, 1 / (1 - step / 2));
        assertThat(fit.summary().toString()).containsIgnoringCase("approximate");
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.3, 1})
    void sgldHasItsClosedFormVariances(double step) {
        Sgld sgld = Sgld.defaults().batchSize(10).stepSize(step).unitMetric();
        Sampling<MinibatchLogDensity> regression = Sampling.of(Targets.regression());
        assertVariance(
                regression
                        .using(sgld.withoutControlVariates())
                        .draws(30_000)
                        .seed(1)
                        .run(),
                (2 + 100 * step) / (2 - 1.1 * step));
        assertVariance(regression.using(sgld).draws(30_000).seed(1).run(), 2 / (2 - 1.1 * step));
    }

    @Test
    void aDecayingStepRemovesTheBias() {
        Sgld sgld = Sgld.defaults().batchSize(10).stepSize(1).unitMetric().decay(1, 0.4);
        Chains fit = Sampling.of(Targets.regression())
                .using(sgld)
                .warmup(50_000)
                .draws(200_000)
                .seed(1)
                .run();
        // The step is about 0.01 by then, which leaves a bias of 0.3% where a step of 1 leaves 49%.
        VariableSummary x = fit.summary().get("x[0]");
        assertThat(x.sd()).isCloseTo(1.003, within(ERRORS * x.mcseSd()));
    }

    @Test
    void anUnstableStepIsReported() {
        Summary summary = Sampling.of(Targets.regression())
                .using(Sgld.defaults().stepSize(3).unitMetric())
                .draws(2000)
                .seed(1)
                .run()
                .summary();
        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).contains("smaller stepSize");
    }

    @Test
    void defaultsTuneThemselvesOnBadlyScaledTargets() {
        KnownTarget<ThirdOrderLogDensity> target = Targets.correlatedGaussian(8);
        assertNearTruth(Sampling.of(target).using(Ula.defaults()).seed(1).run(), target);
        assertNearTruth(Sampling.of(target).using(ZigZag.defaults()).seed(1).run(), target);
        assertNearTruth(
                Sampling.of(target).using(BouncyParticle.defaults()).seed(1).run(), target);
    }

    @Test
    void minibatchDefaultsTuneThemselves() {
        KnownTarget<MinibatchLogDensity> target = Targets.regression(8_000_000);
        assertNearTruth(Sampling.of(target).using(Sgld.defaults()).seed(1).run(), target);
        assertNearTruth(
                Sampling.of(target).using(SgPdmp.zigZag().batchSize(20)).seed(1).run(), target);
        assertNearTruth(
                Sampling.of(target)
                        .using(SgPdmp.bouncyParticle().batchSize(20))
                        .seed(1)
                        .run(),
                target);
    }

    @Test
    void pathAveragesAreTheLimitOfAFineDiscretisation() {
        Skeleton path = Sampling.of(Targets.ridge())
                .using(ZigZag.defaults().curvatureBound(5.001))
                .draws(500)
                .seed(1)
                .run();
        assertThat(path.summary().approximate()).isFalse();
        VariableSummary fine = path.discretize(20_000).summary().get("x[1]");
        assertThat(path.pathMeans()[1]).isCloseTo(fine.mean(), within(1e-4));
        assertThat(path.pathVariances()[1]).isCloseTo(fine.sd() * fine.sd(), within(1e-3));
    }

    @Test
    void theReplayedPathPassesThroughTheDraws() {
        Skeleton path = Sampling.of(Targets.ridge())
                .using(BouncyParticle.defaults())
                .draws(200)
                .seed(1)
                .run();
        double[] end = new double[2];
        path.paths().get(3).forEachLeg((startTime, endTime, from, to) -> Vectors.copy(to, end));
        assertThat(end[0]).isCloseTo(path.values("x[0]")[3][199], within(1e-9));
    }

    @Test
    void aWrongBoundIsAnErrorAndAFailedEstimateIsReported() {
        assertThatThrownBy(Sampling.of(Targets.ridge())
                        .using(BouncyParticle.defaults().curvatureBound(1))
                        .seed(1)::run)
                .hasMessageContaining("curvatureBound of 1.0 is wrong");
        Skeleton funnel = Sampling.of(Targets.funnel())
                .using(ZigZag.defaults())
                .draws(5000)
                .seed(1)
                .run();
        assertThat(funnel.summary().toString()).contains("above the estimated bound");
    }
}
