package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ergodic.core.Chains;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Summary;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Faults that other libraries have shipped, ruled out in each self-tuning sampler that uses no gradient. */
class GradientFreePitfallsTest {
    /** Each is for three coordinates. */
    static Stream<Named<MarkovSampler<LogDensity>>> samplers() {
        return Stream.of(
                Named.of("RandomWalk", RandomWalk.defaults()),
                Named.of("Slice", Slice.defaults()),
                Named.of(
                        "Gibbs",
                        Gibbs.sweep().update(RandomWalk.defaults(), 0, 1).update(Slice.defaults(), 2)));
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void naturalUnitsNeedNoRescaling(MarkovSampler<LogDensity> sampler) {
        for (double[] means : new double[][] {{0, 0, 0}, {1e-3, 500, -3e7}}) {
            KnownTarget<?> target = Targets.correlatedGaussian(means, new double[] {1e-6, 1, 1e6}, 0);
            Truth.assertMoments(
                    Sampling.of(target).using(sampler).draws(5000).seed(1).run(), target);
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void anImproperTargetEndsAndIsNotConverged(MarkovSampler<LogDensity> sampler) {
        LogDensity improper = LogDensity.of(3, x -> -Math.log1p(Math.exp(x[0])) - x[1] * x[1] - x[2] * x[2]);
        Summary summary = Sampling.of(improper).using(sampler).seed(1).run().summary();
        assertThat(summary.converged()).isFalse();
        assertThat(summary.problems().toString()).contains("improper");
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void nanIsCountedAndAnExceptionCarriesItsPoint(MarkovSampler<LogDensity> sampler) {
        LogDensity nan = LogDensity.of(3, x -> x[0] > 3 ? Double.NaN : -Vectors.dot(x, x) / 2);
        assertThat(Sampling.of(nan)
                        .using(sampler)
                        .seed(1)
                        .run()
                        .summary()
                        .problems()
                        .toString())
                .contains("NaN");
        LogDensity infinite = LogDensity.of(3, x -> x[0] > 3 ? Double.POSITIVE_INFINITY : -Vectors.dot(x, x) / 2);
        SamplingException failure = catchThrowableOfType(
                SamplingException.class, Sampling.of(infinite).using(sampler).seed(1)::run);
        assertThat(failure).hasMessageContaining("+∞");
        assertThat(failure.position()).hasSize(3);
        assertThat(failure.position()[0]).isGreaterThan(3);
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void aDensityThatIsFiniteOnlyAtTheStartIsStuck(MarkovSampler<LogDensity> sampler) {
        for (double place : new double[] {0, 1}) {
            double[] start = {place, place, place};
            LogDensity spike = LogDensity.of(3, x -> Arrays.equals(x, start) ? 0 : Double.NEGATIVE_INFINITY);
            Chains chains = Sampling.of(spike)
                    .using(sampler)
                    .startAt(start)
                    .warmup(200)
                    .draws(50)
                    .seed(1)
                    .run();
            assertThat(chains.pooled("x[0]")).containsOnly(place);
            assertThat(chains.summary().converged()).isFalse();
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void noLengthOfWarmupCrashes(MarkovSampler<LogDensity> sampler) {
        KnownTarget<?> narrow = Targets.correlatedGaussian(new double[3], new double[] {0.01, 0.01, 0.01}, 0);
        for (int length = 0; length <= 200; length++) {
            Chains chains = Sampling.of(narrow)
                    .using(sampler)
                    .chains(1)
                    .warmup(length)
                    .draws(2)
                    .seed(length)
                    .run();
            assertThat(chains.warmupIterations()).isEqualTo(length);
            assertThat(Vectors.firstNonFinite(chains.pooled("x[0]"))).isEqualTo(-1);
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    void resumingGivesTheSameBits(MarkovSampler<LogDensity> sampler) {
        var sampling = Sampling.of(Targets.correlatedGaussian(3));
        Chains straight = sampling.using(sampler).warmup(400).draws(100).seed(1).run();
        Chains resumed = sampling.using(new Interrupted<>(sampler))
                .warmup(400)
                .draws(100)
                .seed(1)
                .run();
        assertThat(resumed.pooled("x[1]")).containsExactly(straight.pooled("x[1]"));
    }

    @Test
    void hardBoundariesAndDisjointSupportsJustWork() {
        for (KnownTarget<LogDensity> target : List.of(Targets.quarterDisc(), Targets.twoDiscs())) {
            for (MarkovSampler<LogDensity> sampler : List.of(RandomWalk.defaults(), Slice.defaults())) {
                Truth.assertMoments(
                        Sampling.of(target)
                                .using(sampler)
                                .startAt(0, 0)
                                .draws(10_000)
                                .seed(1)
                                .run(),
                        target);
            }
        }
    }

    @Test
    void sliceLoopsAreCappedAndSayWhy() {
        Chains flat = Sampling.of(LogDensity.of(1, _ -> 0))
                .using(Slice.defaults())
                .warmup(100)
                .draws(100)
                .seed(1)
                .run();
        assertThat(flat.densityEvaluations()).isLessThan(4 * 200 * 102);
        assertThat(flat.summary().problems().toString()).contains("limit on stepping out");
        for (double place : new double[] {0, 1}) {
            LogDensity spike = LogDensity.of(1, x -> x[0] == place ? 0 : Double.NEGATIVE_INFINITY);
            Chains stuck = Sampling.of(spike)
                    .using(Slice.defaults())
                    .startAt(place)
                    .warmup(0)
                    .draws(100)
                    .seed(1)
                    .run();
            assertThat(stuck.densityEvaluations()).isLessThan(4 * 100 * 204);
            assertThat(stuck.summary().problems().toString()).contains("400 of 400 steps shrank a slice");
        }
    }

    @Test
    void aSliceStaysExactWhenItsLimitBinds() {
        SamplerCheck.of(Slice.defaults().width(1).maxSteps(3), Targets.skewed(2))
                .steps(100_000)
                .run()
                .assertPassed();
    }
}
