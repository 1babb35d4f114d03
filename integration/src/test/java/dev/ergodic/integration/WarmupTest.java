package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** What warm-up does about far starts and slow directions. Moments are held to 5 errors: a false alarm in 1e-6. */
class WarmupTest {
    private static final int DIMENSION = 100;
    private static final Nuts DIAGONAL = Nuts.defaults().metric(Metrics.diagonal());

    /** A standard normal, stretched along its diagonal. */
    private static GradientLogDensity cigar(double length) {
        double shrinkage = 1 - 1 / (length * length);
        return GradientLogDensity.of(DIMENSION, (x, gradient) -> {
            double pull = shrinkage * Arrays.stream(x).sum() / DIMENSION;
            double logDensity = 0;
            for (int i = 0; i < DIMENSION; i++) {
                gradient[i] = pull - x[i];
                logDensity += x[i] * gradient[i] / 2;
            }
            return logDensity;
        });
    }

    private static double essPerGradient(Chains fit) {
        return fit.summary().get("x[0]").essBulk() / fit.gradientEvaluations();
    }

    @Test
    void trajectoriesGoOnWhereASlowDirectionGainsByIt() {
        Chains tried = Sampling.of(cigar(25)).using(DIAGONAL).seed(1).run();
        Chains plain =
                Sampling.of(cigar(25)).using(DIAGONAL).warmup(300).seed(1).run();

        assertThat(essPerGradient(tried)).isGreaterThan(1.5 * essPerGradient(plain));
        VariableSummary x = tried.summary().get("x[0]");
        assertThat(x.mean()).isCloseTo(0, within(5 * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(Math.sqrt(1 + (25 * 25 - 1.0) / DIMENSION), within(5 * x.mcseSd()));
    }

    @Test
    void aRoundTargetGetsNoTrial() {
        Chains fit = Sampling.of(cigar(1)).using(DIAGONAL).draws(50).seed(1).run();

        assertThat(fit.warmupIterations()).isLessThan(200);
        assertThat(Arrays.stream(fit.statistic(Statistic.STEPS).orElseThrow()[0])
                        .average()
                        .orElseThrow())
                .isLessThan(16);
    }

    @Test
    void theTrialSurvivesCheckpoints() {
        Sampling<GradientLogDensity> cigar = Sampling.of(cigar(25));
        Chains whole = cigar.using(DIAGONAL).draws(20).seed(1).run();
        Chains broken =
                cigar.using(new Interrupted<>(DIAGONAL)).draws(20).seed(1).run();

        assertThat(whole.warmupIterations()).isGreaterThan(250);
        assertThat(broken.values("x[0]")).isDeepEqualTo(whole.values("x[0]"));
    }

    @Test
    void onlyAFarStartIsBroughtCloser() {
        assertThat(firstLogDensity(1e9)).isGreaterThan(-30 * (DIMENSION + 10));
        // One short trajectory cannot shed 1250 nats.
        assertThat(firstLogDensity(5)).isLessThan(-DIMENSION);
    }

    private static double firstLogDensity(double distance) {
        double[] start = new double[DIMENSION];
        Arrays.setAll(start, i -> i % 2 == 0 ? distance : -distance);
        Chains fit = Sampling.of(cigar(25))
                .using(DIAGONAL.maxDepth(1))
                .chains(1)
                .warmup(10)
                .draws(4)
                .startAt(start)
                .keepWarmup()
                .seed(1)
                .run();
        return fit.warmupDraws().orElseThrow().statistic(Statistic.LOG_DENSITY).orElseThrow()[0][0];
    }
}
