package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.chain.ChainEnd;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.example.Service;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files that format version 1 wrote. They are never written again: every later release must go on from them. */
class VersionOneCheckpointTest {
    private static final GradientLogDensity ABOUT_THREE = GradientLogDensity.of(1, (x, gradient) -> {
        gradient[0] = 3 - x[0];
        return -gradient[0] * gradient[0] / 2;
    });

    @TempDir
    Path folder;

    /** A normal law about (3, −20) with sds 1 and 10 and a correlation of 0.99, which gives the metric a direction. */
    static Plan<Chains> plan(double mean) {
        GradientLogDensity density = GradientLogDensity.of(2, (x, gradient) -> {
            double u = x[0] - mean;
            double v = (x[1] + 20) / 10;
            gradient[0] = -(u - 0.99 * v) / 0.0199;
            gradient[1] = -(v - 0.99 * u) / 0.199;
            return -(u * u - 1.98 * u * v + v * v) / 0.0398;
        });
        return Sampling.of(density).using(Nuts.defaults()).chains(2);
    }

    private Path copyOf(String name) throws IOException {
        try (InputStream fixture = VersionOneCheckpointTest.class.getResourceAsStream(name)) {
            Files.copy(fixture, folder.resolve(name));
        }
        return folder.resolve(name);
    }

    private static void assertRight(Chains fit) {
        // Five Monte Carlo errors: a false alarm in about one run in a million.
        VariableSummary y = fit.summary().get("x[1]");
        assertThat(y.mean()).isCloseTo(-20, within(5 * y.mcseMean()));
        assertThat(y.sd()).isCloseTo(10, within(5 * y.mcseSd()));
        assertThat(y.essBulk()).isGreaterThan(500);
    }

    @Test
    void aFinishedRunHasAllItsDrawsPositionsAndTuning() throws IOException {
        Path file = copyOf("finished-v1.ergodic");
        Chains bare = Chains.fromCheckpoint(file);
        Chains fit = plan(3).draws(50).checkpoint(file).run();
        assertThat(fit.seed()).isEqualTo(11);
        assertThat(fit.warmupIterations()).isEqualTo(221);
        assertThat(Arrays.deepHashCode(new Object[] {fit.values("x[0]"), fit.values("x[1]")}))
                .isEqualTo(841529995);
        assertThat(bare.values("x[1]")).isDeepEqualTo(fit.values("x[1]"));
        assertThat(fit.statistic(Statistic.ENERGY).orElseThrow()[1][49]).isEqualTo(1.3330607059115036);
        ChainEnd end = fit.ends().get(1);
        assertThat(end.position()).containsExactly(fit.values("x[0]")[1][49], fit.values("x[1]")[1][49]);
        assertThat(end.stepSize()).isEqualTo(1.2191336106797748);
        assertThat(end.metric().covariance()[0][1]).isCloseTo(9.899996944597596, within(1e-9));

        Chains longer = plan(3).draws(2000).checkpoint(file).run();
        assertThat(longer.values("x[1]")[1]).startsWith(fit.values("x[1]")[1]);
        assertThat(longer.statistic(Statistic.STEP_SIZE).orElseThrow()[1]).containsOnly(end.stepSize());
        assertThat(longer.summary().verdict()).contains("not bit for bit");
        assertRight(longer);
    }

    @Test
    void aRunStoppedInWarmupGoesOn() throws IOException {
        assertRight(plan(3).draws(2000).checkpoint(copyOf("warming-v1.ergodic")).run());
    }

    @Test
    void otherDataAreStillRefused() throws IOException {
        assertThatThrownBy(plan(3.001).checkpoint(copyOf("finished-v1.ergodic"))::run)
                .hasMessageContaining("data have changed");
    }

    /** Java 17 compiled the proposal with a field for its outer object, and Java 25 does not. */
    @Test
    void aUsersSamplerIsKnownAfterItIsCompiledAnew() throws IOException {
        Path file = copyOf("inner-class-v1.ergodic");
        Service service = new Service("prices");
        assertThatThrownBy(Sampling.of(ABOUT_THREE)
                        .using(service.walk(5))
                        .chains(2)
                        .checkpoint(file)::run)
                .hasMessageContaining("width was 4, and is now 5");
        double[] saved = Chains.fromCheckpoint(file).values("x[0]")[1];
        Chains fit = Sampling.of(ABOUT_THREE)
                .using(service.walk(4))
                .chains(2)
                .checkpoint(file)
                .run();
        assertThat(fit.values("x[0]")[1]).hasSize(1000).startsWith(saved);
    }

    static List<Arguments> otherMethods() {
        var path = Sampling.of(Tempered.of(ABOUT_THREE, Reference.normal(1, 5)));
        return List.of(
                arguments(
                        "tempering",
                        path.using(ParallelTempering.of(Nuts.defaults())).chains(2)),
                arguments(
                        "tempering-warming",
                        path.using(ParallelTempering.of(Nuts.defaults())).chains(2)),
                arguments("smc", path.using(Smc.defaults()).draws(400)),
                arguments(
                        "ensemble",
                        Sampling.of(ABOUT_THREE).using(Ensemble.defaults()).chains(2)),
                arguments(
                        "zig-zag",
                        Sampling.of(ABOUT_THREE).using(ZigZag.defaults()).chains(2)));
    }

    /** These go on from the layout of their state, which takes in those of Point, Tuning, Stats and their kernels, and in warm-up that of Adaptation. */
    @ParameterizedTest
    @MethodSource("otherMethods")
    void otherMethodsGoOn(String name, Plan<?> plan) throws IOException {
        Result fit = plan.checkpoint(copyOf(name + "-v1.ergodic")).run();
        assertThat(fit.seed()).isEqualTo(11);
        VariableSummary x = fit.summary().get("x[0]");
        assertThat(x.mean()).isCloseTo(3, within(5 * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(1, within(5 * x.mcseSd()));
    }
}
