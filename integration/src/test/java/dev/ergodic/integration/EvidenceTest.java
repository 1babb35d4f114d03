package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.binomial;
import static dev.ergodic.model.Distributions.flat;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.diagnostics.LogWeights;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.samplers.tempering.TemperedChains;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** log Z against the truth. A comparison at 5 reported errors raises a false alarm about once in 10⁵ or less. */
class EvidenceTest {
    private record Estimate(double logZ, double error) {
        static Estimate of(Result result) {
            return switch (result) {
                case TemperedChains chains -> new Estimate(chains.logEvidence(), chains.logEvidenceError());
                case WeightedDraws draws -> new Estimate(draws.logEvidence(), draws.logEvidenceError());
                default -> throw new AssertionError(result + " has no evidence");
            };
        }
    }

    static Stream<Named<Sampler<TemperingPath<? extends LogDensity>, ?>>> methods() {
        return Stream.of(
                Named.of("Smc", Smc.defaults()),
                Named.of("ParallelTempering", ParallelTempering.of(RandomWalk.defaults())),
                Named.of("NestedSampling", NestedSampling.defaults()));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void matchesTheMultimodalAndDiscTargets(Sampler<TemperingPath<? extends LogDensity>, ?> method) {
        assertTargets(method, List.of(Targets.multimodal(), Targets.quarterDisc(), Targets.twoDiscs()), 2.5);
    }

    @ParameterizedTest
    @MethodSource("methods")
    @Tag("slow")
    void matchesTheOtherTargets(Sampler<TemperingPath<? extends LogDensity>, ?> method) {
        assertTargets(
                method,
                List.of(
                        Targets.standard(),
                        Targets.ridge(),
                        Targets.banana(),
                        Targets.squiggle(),
                        Targets.funnel(),
                        Targets.donut(),
                        Targets.flower(),
                        Targets.swissRoll(),
                        Targets.twoModes(),
                        Targets.bell(2)),
                4);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void matchesAConjugateModel(Sampler<TemperingPath<? extends LogDensity>, ?> method) {
        assertConjugate(method, 3);
    }

    @ParameterizedTest
    @MethodSource("methods")
    @Tag("slow")
    void matchesAConjugateModelOfTwentyDimensions(Sampler<TemperingPath<? extends LogDensity>, ?> method) {
        assertConjugate(method, 20);
    }

    @ParameterizedTest
    @MethodSource("methods")
    void survivesASharpLikelihoodAndAPlateau(Sampler<TemperingPath<? extends LogDensity>, ?> method) {
        Reference prior = Reference.normal(1, 1);
        LogDensity sharp = LogDensity.of(1, x -> prior.logDensity(x) - 1e14 * x[0] * x[0]);
        assertEvidence(
                Sampling.of(Tempered.of(sharp, prior)).using(method).seed(1).run(), -Math.log1p(2e14) / 2);

        LogDensity step = LogDensity.of(1, x -> x[0] < 0.2 ? 0 : Double.NEGATIVE_INFINITY);
        Reference unit = Reference.uniform(new double[] {0}, new double[] {1});
        assertEvidence(
                Sampling.of(Tempered.of(step, unit)).using(method).seed(1).run(), Math.log(0.2));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void isOneWithoutData(Sampler<TemperingPath<? extends LogDensity>, ?> method) {
        Model model = Model.of(m -> m.param("u", normal(0, 1).truncated(0.5, 3)));
        assertThat(Estimate.of(Sampling.of(model).using(method).seed(1).run()).logZ())
                .isCloseTo(0, within(1e-9));
    }

    /**
     * The standardised errors of 100 seeds must have a mean near 0 and a mean square near 1. Errors that are 40% too
     * small, or 60% too large, would typically fail. The false-alarm rate is about 1e-4 for each method.
     */
    @ParameterizedTest
    @MethodSource("calibrations")
    @Tag("slow")
    void reportsACalibratedError(Plan<?> plan) {
        int seeds = 100;
        double[] scores = LongStream.range(0, seeds)
                .mapToObj(seed -> Estimate.of(plan.seed(seed).run()))
                .mapToDouble(estimate -> estimate.logZ() / estimate.error())
                .toArray();
        ChiSquaredDistribution law = ChiSquaredDistribution.of(seeds);
        assertThat(Arrays.stream(scores).sum() / Math.sqrt(seeds)).isCloseTo(0, within(4.5));
        assertThat(Vectors.dot(scores, scores))
                .isBetween(law.inverseCumulativeProbability(1e-6), law.inverseSurvivalProbability(1e-6));
    }

    static Stream<Named<Plan<?>>> calibrations() {
        var modes = Sampling.of(Tempered.of(Targets.unequalModes(2), Reference.normal(2, 5)));
        return Stream.of(
                Named.of("Smc", modes.using(Smc.defaults()).draws(4000)),
                Named.of(
                        "classic",
                        modes.using(Smc.of(RandomWalk.defaults()).resampleBelow(0.5))
                                .draws(1000)),
                Named.of(
                        "annealing",
                        modes.using(Smc.of(RandomWalk.defaults()).annealedImportance())
                                .draws(500)),
                Named.of(
                        "ParallelTempering",
                        modes.using(ParallelTempering.of(RandomWalk.defaults())).draws(500)),
                Named.of("NestedSampling", modes.using(NestedSampling.defaults())));
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.7, 0})
    void isUnbiasedWheneverItResamples(double resampleBelow) {
        Model model = Model.of(m -> m.observe("k", binomial(9, m.param("p", uniform(0, 1))), new int[] {2}));
        Plan<WeightedDraws> plan = Sampling.of(model)
                .using(Smc.of(RandomWalk.gaussian(1))
                        .ladder(0.1, 0.4, 1)
                        .stepsPerMove(1)
                        .resampleBelow(resampleBelow))
                .draws(16)
                .threads(1);
        double[] logZs = LongStream.range(0, 500)
                .mapToDouble(seed -> plan.seed(seed).run().logEvidence())
                .toArray();
        assertThat(LogWeights.logMeanError(logZs)).isLessThan(0.02);
        assertThat(LogWeights.logMean(logZs)).isCloseTo(Math.log(0.1), within(4.5 * LogWeights.logMeanError(logZs)));
    }

    @Test
    void isRefusedUnderAnImproperPrior() {
        Model model = Model.of(m -> m.observe("y", normal(m.param("level", flat()), 1), new double[] {1, 3}));
        assertThatThrownBy(Sampling.of(model).using(Smc.defaults())::run).hasMessageContaining("level");
        assertThatThrownBy(Sampling.of(model).using(NestedSampling.defaults())::run)
                .hasMessageContaining("level");

        TemperedChains chains = Sampling.of(model)
                .using(ParallelTempering.of(Nuts.defaults()))
                .seed(1)
                .run();
        Truth.assertMean(chains, "level", 2);
        assertThatThrownBy(chains::logEvidence).hasMessageContaining("level");
    }

    @Test
    void isRefusedWithoutAReferenceOrAnyLikelihood() {
        assertThatThrownBy(Sampling.of(Tempered.of(Targets.standard())).using(Smc.defaults())::run)
                .hasMessageContaining("no reference");
        var far = Sampling.of(
                Tempered.of(Targets.twoDiscs(), Reference.normal(new double[] {50, 50}, new double[] {1, 1})));
        assertThatThrownBy(far.using(Smc.defaults())::run).hasMessageContaining("likelihood is zero");
        assertThatThrownBy(far.using(NestedSampling.defaults())::run).hasMessageContaining("likelihood is zero");
    }

    private static void assertTargets(
            Sampler<TemperingPath<? extends LogDensity>, ?> method, List<KnownTarget<?>> targets, double scale) {
        for (KnownTarget<?> target : targets) {
            double[] scales =
                    DoubleStream.generate(() -> scale).limit(target.dimension()).toArray();
            Reference reference = Reference.studentT(3, new double[scales.length], scales);
            assertEvidence(
                    Sampling.of(Tempered.of(target, reference))
                            .using(method)
                            .seed(1)
                            .run(),
                    target.logZ());
        }
    }

    private static void assertConjugate(Sampler<TemperingPath<? extends LogDensity>, ?> method, int dimension) {
        Conjugate conjugate = new Conjugate(dimension);
        Result result = Sampling.of(conjugate.model()).using(method).seed(1).run();
        assertEvidence(result, conjugate.logZ());
        Truth.assertMean(result, "theta[0]", conjugate.meanOfFirst());
    }

    private static void assertEvidence(Result result, double logZ) {
        Estimate estimate = Estimate.of(result);
        assertThat(estimate.error()).isBetween(1e-3, 0.3);
        assertThat(estimate.logZ()).isCloseTo(logZ, within(5 * estimate.error()));
    }
}
