package dev.ergodic.integration;

import static dev.ergodic.integration.LifeCycleTest.bits;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Cluster;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.tempering.Smc;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A run whose errands travel as bytes, to a plan that knows nothing else of it, is the local run. */
class ClusterTest {
    /** Changes its size at every exchange, and breaks down at one of them. */
    private static final class Courier implements Cluster {
        private final Plan<?> elsewhere;
        private int breaksAt;
        private int exchanges;

        Courier(Plan<?> elsewhere) {
            this.elsewhere = elsewhere;
        }

        @Override
        public int slots() {
            return 1 + exchanges % 3;
        }

        @Override
        public List<byte[]> exchange(List<byte[]> parcels, Runnable checkStop) {
            Require.that(++exchanges != breaksAt, "no machine is left");
            return parcels.stream().map(elsewhere::serve).toList();
        }
    }

    private static Plan<Chains> nuts(double lastObservation) {
        Model model = Model.of(m ->
                m.observe("y", normal(m.param("mu", normal(0, 5)), m.param("sigma", exponential(1))), new double[] {
                    1, 2, 4, lastObservation
                }));
        return Sampling.of(model).using(Nuts.defaults()).seed(1);
    }

    @ParameterizedTest
    @MethodSource("dev.ergodic.integration.LifeCycleCase#all")
    void everyMethodGivesTheLocalBitsOrRefuses(LifeCycleCase method) {
        Courier courier = new Courier(method.plan());
        Result there;
        try {
            there = method.plan().cluster(courier).run();
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageContaining("cannot share its work");
            assertThat(ChainSampler.class.isAssignableFrom(method.sampler()) || method.sampler() == Smc.class)
                    .isFalse();
            return;
        }
        Result here = method.plan().run();
        assertThat(courier.exchanges).isPositive();
        assertThat(bits(there)).isEqualTo(bits(here));
        assertThat(there.gradientEvaluations()).isEqualTo(here.gradientEvaluations());
        assertThat(there.densityEvaluations()).isEqualTo(here.densityEvaluations());
    }

    static List<UnaryOperator<Plan<Chains>>> settings() {
        return List.of(
                plan -> plan,
                plan -> plan.chains(7).thin(3).draws(50).keep("sigma").seed(2),
                plan -> plan.warmup(0).draws(50).startAt(2, 1),
                plan -> plan.draws(50).keepWarmup().startAt(Map.of("sigma", new double[] {3})),
                plan -> plan.chains(3).draws(50).warmStart(nuts(5).draws(10).run()),
                plan -> plan.untilEss(700));
    }

    @ParameterizedTest
    @MethodSource("settings")
    void settingsTravelWithTheErrands(UnaryOperator<Plan<Chains>> setting) {
        Chains here = setting.apply(nuts(3)).run();
        Chains there = setting.apply(nuts(3).cluster(new Courier(nuts(3)))).run();
        assertThat(bits(there)).isEqualTo(bits(here));
        assertThat(there.warmupDraws().map(LifeCycleTest::bits))
                .isEqualTo(here.warmupDraws().map(LifeCycleTest::bits));
    }

    @Test
    void theSinkStaysHere() {
        RunningSummary sink = new RunningSummary();
        nuts(3).cluster(new Courier(nuts(3))).sink(sink).discardDraws().run();
        assertThat(sink.mean("mu")).isCloseTo(nuts(3).run().summary().get("mu").mean(), within(1e-12));
    }

    @Test
    void aRunGoesOnHereFromWhereItsClusterFailed(@TempDir Path folder) {
        Courier courier = new Courier(nuts(3));
        courier.breaksAt = 8;
        Plan<Chains> saved = nuts(3).checkpoint(folder.resolve("run"));
        SamplingException failure = catchThrowableOfType(SamplingException.class, saved.cluster(courier)::run);
        assertThat(failure).hasMessageContainingAll("The cluster failed", "no machine is left");
        assertThat(failure.drawsSoFar().orElseThrow().gradientEvaluations()).isPositive();
        assertThat(bits(saved.run())).isEqualTo(bits(nuts(3).run()));
    }

    @Test
    void otherDataElsewhereAreRefused() {
        assertThatThrownBy(nuts(3).cluster(new Courier(nuts(3.001)))::run)
                .hasMessageContaining("other values on this machine");
    }
}
