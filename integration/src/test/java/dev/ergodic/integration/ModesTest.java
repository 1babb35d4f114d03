package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Expectation;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.diagnostics.ChainAnalysis;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Aaps;
import dev.ergodic.samplers.hamiltonian.Barker;
import dev.ergodic.samplers.hamiltonian.H2mc;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Mams;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.Walnuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.samplers.tempering.TemperedChains;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Comparisons are at 5 standard errors: a false-alarm rate of about 1e-6 each. */
class ModesTest {
    private static final KnownTarget<ThirdOrderLogDensity> MODES = Targets.unequalModes(2);
    private static final Reference WIDE = Reference.normal(2, 5);

    @Test
    void temperingAndSmcWeighTheModesThatNutsMisses() {
        KnownTarget<ThirdOrderLogDensity> target = Targets.unequalModes(5);
        double[] heavyMode = {-5, 0, 0, 0, 0};
        Chains nuts = Sampling.of(target)
                .using(Nuts.defaults())
                .startAt(heavyMode)
                .seed(1)
                .run();
        // Its chains may leap in the first steps of warm-up, but hardly ever afterwards.
        for (double[] chain : nuts.values("x[0]")) {
            assertThat(IntStream.range(1, chain.length)
                            .filter(i -> chain[i] * chain[i - 1] < 0)
                            .count())
                    .isLessThan(5);
        }

        var path = Sampling.of(Tempered.of(target, Reference.normal(5, 5)));
        assertLightMass(path.using(ParallelTempering.of(Nuts.defaults()))
                .startAt(heavyMode)
                .seed(1)
                .run());
        Expectation mass = path.using(Smc.defaults()).seed(1).run().expectation(x -> x[0] > 0 ? 1 : 0);
        assertThat(mass.standardError()).isLessThan(0.035);
        assertThat(mass.value()).isCloseTo(0.2, within(5 * mass.standardError()));
    }

    @Test
    void temperingNeedsNoReference() {
        TemperedChains chains = Sampling.of(Tempered.of(MODES))
                .using(ParallelTempering.of(RandomWalk.defaults()))
                .startAt(-5, 0)
                .seed(1)
                .run();
        assertLightMass(chains);
        assertThat(Arrays.stream(chains.swapRates())).allMatch(rate -> rate > 0.4 && rate < 0.85);
        assertThat(chains.roundTrips()).isGreaterThan(400);
        assertThatThrownBy(chains::logEvidence).hasMessageContaining("no reference");
    }

    @Test
    void temperingGivesUpThePowersThatAreImproper() {
        LogDensity student = LogDensity.of(1, x -> -3 * Math.log1p(x[0] * x[0] / 5));
        TemperedChains chains = Sampling.of(Tempered.of(student))
                .using(ParallelTempering.of(RandomWalk.defaults()))
                .seed(1)
                .run();
        assertThat(chains.ladder()[0]).isGreaterThan(0.1);
        Truth.assertMean(chains, "x[0]", 0);
    }

    @Test
    void aGivenLadderIsKeptAndABrokenOneIsFlagged() {
        TemperedChains chains = Sampling.of(Tempered.of(Targets.gaussian(30)))
                .using(ParallelTempering.of(Mala.defaults()).ladder(1, 0.01).scansPerDraw(1))
                .seed(1)
                .run();
        assertThat(chains.ladder()).containsExactly(0.01, 1);
        assertThat(chains.summary().converged()).isFalse();
        assertThat(chains.summary().verdict()).contains("round trips");
        assertThatThrownBy(() -> ParallelTempering.of(Nuts.defaults()).ladder(0.5, 0.2))
                .hasMessageContaining("needs 1");
    }

    static Stream<Named<MarkovSampler<? super ThirdOrderLogDensity>>> kernels() {
        return Stream.of(
                Named.of("Slice", Slice.defaults()),
                Named.of("EllipticalSlice", EllipticalSlice.defaults()),
                Named.of("Gibbs", Gibbs.sweep().update(Slice.defaults(), 0).update(RandomWalk.defaults(), 1)),
                Named.of("Mala", Mala.defaults()),
                Named.of("Barker", Barker.defaults()),
                Named.of("Hmc", Hmc.defaults()),
                Named.of("Aaps", Aaps.defaults()),
                Named.of("Mams", Mams.defaults()),
                Named.of("Walnuts", Walnuts.defaults()),
                Named.of("H2mc", H2mc.defaults()));
    }

    @ParameterizedTest
    @MethodSource("kernels")
    @Tag("slow")
    void anyMarkovKernelWillDo(MarkovSampler<? super ThirdOrderLogDensity> kernel) {
        var path = Sampling.of(Tempered.of(MODES, Reference.normal(2, 5)));
        TemperedChains chains = path.using(ParallelTempering.of(kernel)).seed(1).run();
        assertLightMass(chains);
        assertThat(chains.logEvidence()).isCloseTo(0, within(5 * chains.logEvidenceError()));
        WeightedDraws draws = path.using(Smc.of(kernel)).seed(1).run();
        assertThat(draws.logEvidenceError()).isLessThan(0.06);
        assertThat(draws.logEvidence()).isCloseTo(0, within(5 * draws.logEvidenceError()));
    }

    @Test
    void thePathHasTheDerivativesOfItsDensities() {
        var reference = Reference.studentT(3, new double[] {1, -1}, new double[][] {{4, 1}, {1, 2}});
        ThirdOrderLogDensity blend =
                Tempered.of(Targets.banana(), reference).evaluator().at(0.3);
        double[] x = {0.4, 1.1};
        double[][] weights = {{0.7, -0.4}, {-0.4, 1.3}};
        double[] gradient = new double[2];
        double[][] hessian = new double[2][2];
        double[] third = new double[2];
        assertThat(blend.logDensityAndHessian(x, gradient, hessian)).isEqualTo(blend.logDensity(x));
        blend.contractThirdDerivatives(x, weights, third);
        for (int k = 0; k < 2; k++) {
            double[] slopes = new double[4];
            for (double step : new double[] {-1e-5, 1e-5}) {
                double[] moved = x.clone();
                moved[k] += step;
                double[] g = new double[2];
                double[][] h = new double[2][2];
                blend.logDensityAndHessian(moved, g, h);
                double value = blend.logDensityAndGradient(moved, g);
                double contracted = Vectors.dot(weights[0], h[0]) + Vectors.dot(weights[1], h[1]);
                Vectors.addScaled(slopes, 0.5 / step, new double[] {value, g[0], g[1], contracted});
            }
            assertThat(slopes)
                    .containsExactly(new double[] {gradient[k], hessian[k][0], hessian[k][1], third[k]}, within(1e-7));
        }
    }

    static Stream<Named<Function<Target<? extends LogDensity>, Plan<?>>>> plans() {
        return Stream.of(
                Named.of(
                        "four ladders",
                        target -> fromWide(target, ParallelTempering.of(Slice.defaults()))
                                .warmup(60)
                                .draws(40)),
                Named.of(
                        "one ladder",
                        target -> fromWide(target, ParallelTempering.of(EllipticalSlice.defaults()))
                                .chains(1)
                                .warmup(100)
                                .draws(100)),
                Named.of(
                        "Smc",
                        target -> fromWide(target, Smc.of(EllipticalSlice.defaults()))
                                .draws(4000)),
                Named.of(
                        "classic",
                        target -> fromWide(target, Smc.of(RandomWalk.defaults()).resampleBelow(0.5))
                                .draws(500)),
                Named.of(
                        "NestedSampling",
                        target -> fromWide(target, NestedSampling.defaults().livePoints(100))),
                Named.of(
                        "Ensemble",
                        target -> Sampling.of(target)
                                .using(Ensemble.defaults())
                                .warmup(40)
                                .draws(50)));
    }

    @ParameterizedTest
    @MethodSource("plans")
    void threadsAndStopsInMidStepLeaveTheBitsAsTheyAre(
            Function<Target<? extends LogDensity>, Plan<?>> planner, @TempDir Path folder) {
        Result straight = planner.apply(MODES).seed(1).threads(1).run();
        assertThat(bits(planner.apply(MODES).seed(1).threads(3).run())).isEqualTo(bits(straight));

        LogDensity density = MODES.evaluator();
        AtomicLong calls = new AtomicLong();
        long period = straight.densityEvaluations() / 12;
        LogDensity interrupting = LogDensity.of(2, x -> {
            if (calls.incrementAndGet() % period == 0) {
                Thread.currentThread().interrupt();
            }
            return density.logDensity(x);
        });
        Plan<?> plan = planner.apply(Target.of(interrupting)).seed(1).checkpoint(folder.resolve("run"));
        Result resumed;
        int runs = 0;
        do {
            resumed = plan.run();
            Thread.interrupted();
        } while (++runs < 100 && resumed.stopReason() != StopReason.COMPLETED);
        assertThat(runs).isGreaterThan(4);
        assertThat(bits(resumed)).isEqualTo(bits(straight));
    }

    private static <R extends Result> Plan<R> fromWide(
            Target<? extends LogDensity> target, Sampler<? super TemperingPath<LogDensity>, R> sampler) {
        return Sampling.of(Tempered.of(target, WIDE)).using(sampler);
    }

    private static List<Double> bits(Result result) {
        VariableSummary x = result.summary().get("x[0]");
        double error = switch (result) {
            case TemperedChains chains -> chains.logEvidenceError() + chains.roundTrips();
            case WeightedDraws draws -> draws.logEvidenceError();
            default -> ((Walkers) result).acceptanceRate();
        };
        return List.of(x.mean(), x.sd(), x.mcseMean(), error);
    }

    private static void assertLightMass(Chains chains) {
        double[][] light = chains.values("x[0]");
        for (double[] chain : light) {
            Arrays.setAll(chain, i -> chain[i] > 0 ? 1 : 0);
        }
        ChainAnalysis mass = ChainAnalysis.of(light);
        assertThat(mass.mcseMean()).isLessThan(0.025);
        assertThat(mass.mean()).isCloseTo(0.2, within(5 * mass.mcseMean()));
    }
}
