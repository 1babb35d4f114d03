package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.flat;
import static dev.ergodic.model.Distributions.gamma;
import static dev.ergodic.model.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** What warm-up does about starts, minor peaks and slow coordinates. Moments are held to 5 errors: a false alarm in 1e-6. */
class WarmupTest {
    private static final int DIMENSION = 100;
    /** Stands for a target whose shape no metric can learn. */
    private static final Nuts UNLEARNED = Nuts.defaults().metric((window, current) -> Metric.identity(DIMENSION));

    /** A standard normal, stretched along its first axis. */
    private static GradientLogDensity cigar(double length) {
        return GradientLogDensity.of(DIMENSION, (x, gradient) -> {
            Arrays.setAll(gradient, i -> i == 0 ? -x[i] / (length * length) : -x[i]);
            return Vectors.dot(x, gradient) / 2;
        });
    }

    private static double essPerGradient(Chains fit) {
        return fit.summary().get("x[0]").essBulk() / fit.gradientEvaluations();
    }

    @Test
    void trajectoriesGoOnWhereASlowCoordinateGainsByIt() {
        Chains tried = Sampling.of(cigar(10)).using(UNLEARNED).seed(1).run();
        Chains plain =
                Sampling.of(cigar(10)).using(UNLEARNED).warmup(300).seed(1).run();

        assertThat(essPerGradient(tried)).isGreaterThan(1.5 * essPerGradient(plain));
        VariableSummary x = tried.summary().get("x[0]");
        assertThat(x.mean()).isCloseTo(0, within(5 * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(10, within(5 * x.mcseSd()));
    }

    @Test
    void aRoundTargetGetsNoTrial() {
        Chains fit = Sampling.of(cigar(1)).using(UNLEARNED).draws(50).seed(1).run();

        assertThat(fit.warmupIterations()).isLessThan(200);
        assertThat(Arrays.stream(fit.statistic(Statistic.STEPS).orElseThrow()[0])
                        .average()
                        .orElseThrow())
                .isLessThan(16);
    }

    @Test
    void theTrialSurvivesCheckpoints() {
        Sampling<GradientLogDensity> cigar = Sampling.of(cigar(10));
        Chains whole = cigar.using(UNLEARNED).draws(20).seed(1).run();
        Chains broken =
                cigar.using(new Interrupted<>(UNLEARNED)).draws(20).seed(1).run();

        assertThat(whole.warmupIterations()).isGreaterThan(250);
        assertThat(broken.values("x[0]")).isDeepEqualTo(whole.values("x[0]"));
    }

    @Test
    void onlyAFarStartIsBroughtCloser() {
        assertThat(firstLogDensity(1e9)).isGreaterThan(-30 * (DIMENSION + 10));
        // One short trajectory cannot shed 1250 nats.
        assertThat(firstLogDensity(5)).isLessThan(-DIMENSION);
    }

    /** Unit normals at −20 and 20, where the second has exp(logRatio) times the mass of the first. */
    private static Chains fromBothPeaks(double logRatio) {
        GradientLogDensity peaks = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = Math.copySign(20, x[0]) - x[0];
            return (x[0] > 0 ? logRatio : 0) - gradient[0] * gradient[0] / 2;
        });
        return Sampling.of(peaks)
                .using(Nuts.defaults())
                .startEachAt(new double[][] {{-21}, {21}, {-19}, {19}})
                .seed(1)
                .run();
    }

    @Test
    void aChainOnANegligiblePeakIsMovedAndTheSummarySaysSo() {
        Summary summary = fromBothPeaks(-40).summary();

        assertThat(summary.get("x[0]").mean())
                .isCloseTo(-20, within(5 * summary.get("x[0]").mcseMean()));
        assertThat(summary.converged()).isTrue();
        assertThat(summary.toString()).contains("Warm-up moved 2 chains");
    }

    @Test
    void chainsOnPeaksThatMatterStayApartAndFailTheVerdict() {
        Summary summary = fromBothPeaks(-5).summary();

        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).doesNotContain("Warm-up moved");
    }

    @Test
    void aModelStartsInsideNarrowPriorsAndNearZeroUnderVagueOnes() {
        Model model = Model.of(m -> {
            m.param("narrow", normal(1000, 0.1));
            m.param("vague", normal(0, 1e4));
            m.param("piledAtZero", gamma(0.001, 0.001));
            m.param("unknown", flat());
        });
        double[] start = new double[4];
        for (int seed = 0; seed < 100; seed++) {
            model.proposeStart(new KeyedRandom(seed), start);
            assertThat(start[0]).isCloseTo(1000, within(1.0));
            assertThat(Arrays.stream(start).skip(1)).allMatch(coordinate -> Math.abs(coordinate) <= 2);
        }
    }

    private static double firstLogDensity(double distance) {
        double[] start = new double[DIMENSION];
        Arrays.setAll(start, i -> i % 2 == 0 ? distance : -distance);
        Chains fit = Sampling.of(cigar(10))
                .using(UNLEARNED.maxDepth(1))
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
