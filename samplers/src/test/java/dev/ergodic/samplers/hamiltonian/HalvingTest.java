package dev.ergodic.samplers.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.diagnostics.Mcse;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What halving steps must keep and must gain. Each bound is 4.5 errors: a false alarm in under one run of 10,000. */
class HalvingTest {
    private static final double BOUND = 4.5;
    private static final double SPREAD = 1.5;

    /** v ~ N(0, 1.5), and two coordinates of variance exp(v). */
    private static final GradientLogDensity FUNNEL = GradientLogDensity.of(3, (x, gradient) -> {
        double precision = Math.exp(-x[0]);
        double squares = (x[1] * x[1] + x[2] * x[2]) * precision;
        gradient[0] = -x[0] / (SPREAD * SPREAD) - 1 + squares / 2;
        gradient[1] = -x[1] * precision;
        gradient[2] = -x[2] * precision;
        return -x[0] * x[0] / (2 * SPREAD * SPREAD) - x[0] - squares / 2;
    });

    static Stream<MarkovSampler<GradientLogDensity>> samplers() {
        return Stream.of(Nuts.defaults(), Nuts.defaults().maxHalvings(1), Walnuts.defaults());
    }

    /** The steps are so long that over half of the target needs them halved. */
    @ParameterizedTest
    @MethodSource("samplers")
    void exactDrawsStayExact(MarkovSampler<GradientLogDensity> sampler) {
        int count = 40_000;
        KeyedRandom random = new KeyedRandom(1);
        Kernel kernel = sampler.kernel(FUNNEL, new Tuning(1.8, Metric.identity(3)));
        double[] x = new double[3];
        double[] sums = new double[3];
        int movedInTheNeck = 0;
        for (int i = 0; i < count; i++) {
            Variates.normals(random, x);
            x[0] *= SPREAD;
            x[1] *= Math.exp(x[0] / 2);
            x[2] *= Math.exp(x[0] / 2);
            Point point = new Point(x);
            for (int step = 0; step < 5; step++) {
                kernel.step(point, random, new Stats());
            }
            double[] end = point.position();
            movedInTheNeck += x[0] < -1 && end[0] != x[0] ? 1 : 0;
            sums[0] += end[0] / SPREAD;
            sums[1] += (end[0] * end[0] / (SPREAD * SPREAD) - 1) / Math.sqrt(2);
            sums[2] += (end[1] * end[1] * Math.exp(-end[0]) - 1) / Math.sqrt(2);
        }
        assertThat(sums).containsExactly(new double[3], within(BOUND * Math.sqrt(count)));
        assertThat(movedInTheNeck).isGreaterThan(count / 10);
    }

    @Test
    void nutsEntersANeckAtWhichTheTextbookAlgorithmDiverges() {
        Chains fit =
                Sampling.of(FUNNEL).using(Nuts.defaults()).draws(10_000).seed(1).run();
        assertThat(fit.divergences()).isZero();
        assertShare(fit, v -> v < -2.3263 * SPREAD, 0.01);

        Nuts textbook = Nuts.defaults().maxHalvings(0);
        assertThat(Sampling.of(FUNNEL).using(textbook).seed(1).run().divergences())
                .isPositive();
    }

    /** No halving brings the error at a jump within the tolerance. The far side is wide, and so has half the mass. */
    @Test
    void nutsCrossesAJumpInTheDensity() {
        double jump = 5.5;
        double width = Math.exp(jump);
        GradientLogDensity cliff = GradientLogDensity.of(1, (x, gradient) -> {
            double scale = x[0] > 0 ? width : 1;
            gradient[0] = -x[0] / (scale * scale);
            return -x[0] * x[0] / (2 * scale * scale) - Math.log(scale);
        });
        Chains fit = Sampling.of(cliff)
                .using(Nuts.defaults().unitMetric().stepSize(1))
                .draws(10_000)
                .seed(1)
                .run();
        assertThat(fit.divergences()).isZero();
        assertShare(fit, x -> x > 0, 0.5);
    }

    /** The spike holds 30% of the mass. Whole steps land on it now and then, and their halves get past. */
    @ParameterizedTest
    @ValueSource(doubles = {0.02, 0.01})
    void halvingDoesNotHideASpikeThatTheChainCannotEnter(double width) {
        double precision = 1 / (width * width);
        GradientLogDensity spiked = GradientLogDensity.of(2, (x, gradient) -> {
            double squares = x[0] * x[0] + x[1] * x[1];
            double slab = 0.7 * Math.exp(-squares / 2);
            double spike = 0.3 * precision * Math.exp(-precision * squares / 2);
            Arrays.setAll(gradient, i -> -x[i] * (slab + precision * spike) / (slab + spike));
            return Math.log(slab + spike);
        });
        Chains fit =
                Sampling.of(spiked).using(Nuts.defaults()).draws(4000).seed(1).run();
        assertThat(fit.divergences()).isPositive();
    }

    @Test
    void stableStepsAreTheLeapfrogs() {
        GradientLogDensity normal = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = -x[0];
            return -x[0] * x[0] / 2;
        });
        Nuts nuts = Nuts.defaults().unitMetric().stepSize(0.8);
        Chains guarded = Sampling.of(normal).using(nuts).seed(1).run();
        Chains textbook = Sampling.of(normal).using(nuts.maxHalvings(0)).seed(1).run();
        assertThat(guarded.values("x[0]")).isDeepEqualTo(textbook.values("x[0]"));
        assertThat(guarded.gradientEvaluations()).isEqualTo(textbook.gradientEvaluations());
    }

    @Test
    void aCountOutOfRangeIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Nuts.defaults().maxHalvings(-1))
                .withMessageContaining("maxHalvings");
    }

    private static void assertShare(Chains fit, DoublePredicate event, double truth) {
        double[][] hits = Arrays.stream(fit.values("x[0]"))
                .map(chain ->
                        Arrays.stream(chain).map(x -> event.test(x) ? 1 : 0).toArray())
                .toArray(double[][]::new);
        double error = Mcse.mean(hits);
        assertThat(error).isLessThan(truth / 5);
        assertThat(Arrays.stream(hits).flatMapToDouble(Arrays::stream).average().orElseThrow())
                .isCloseTo(truth, within(BOUND * error));
    }
}
