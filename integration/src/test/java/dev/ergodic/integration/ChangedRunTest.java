package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.internal.checkpoint.SamplerDescription;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.metropolis.StateCodec;
import dev.ergodic.samplers.metropolis.StateSpace;
import dev.ergodic.samplers.pdmp.SgPdmp;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A checkpoint notices changes that lie in the user's code, where no density shows them. */
class ChangedRunTest {
    /** Stands for data that code reads from elsewhere, and so neither holds nor captures. */
    private static double datum;

    static List<Plan<?>> plans() {
        LogDensity flat = LogDensity.of(1, _ -> 0);
        return List.of(
                Sampling.of(flat).using(Gibbs.sweep().draw(0, (_, random) -> datum + Variates.normal(random))),
                Sampling.of(Simulation.of(1, (random, x) -> x[0] = datum + Variates.normal(random)))
                        .using(MonteCarlo.defaults()),
                Sampling.of(StateSpace.ofLogRatio(0, (Integer a, Integer b) -> datum * (b * b - a * a))
                                .track("state", state -> state)
                                .codec(StateCodec.of(state -> new byte[] {state.byteValue()}, bytes -> (int) bytes[0])))
                        .using(Metropolis.<Integer>overStates((state, random) -> state + random.nextInt(-1, 2))),
                Sampling.of(Tempered.of(LogDensity.of(1, x -> -datum * x[0] * x[0]), Reference.normal(1, 2)))
                        .using(Smc.defaults()));
    }

    @ParameterizedTest
    @MethodSource("plans")
    void otherDataAreRefused(Plan<?> plan, @TempDir Path folder) {
        Plan<?> saved = plan.draws(200).seed(1).checkpoint(folder.resolve("run"));
        datum = 1;
        saved.run();
        datum = 1.0001;
        assertThatThrownBy(saved::run).isInstanceOf(CheckpointException.class).hasMessageContaining("data");
        datum = 1;
        assertThat(saved.run().stopReason()).isEqualTo(StopReason.COMPLETED);
    }

    @Test
    void everySettingOfASamplerShowsInItsDescription() {
        Nuts nuts = Nuts.defaults();
        List<Object> samplers = List.of(
                nuts,
                nuts.maxDepth(9),
                nuts.targetAcceptance(0.81),
                nuts.stepSize(0.1),
                nuts.stepSize(0.2),
                nuts.unitMetric(),
                nuts.metric(Metrics.dense()),
                nuts.metric(Metrics.diagonal()),
                nuts.metric(Metric.diagonal(1, 2)),
                nuts.metric(Metric.diagonal(1, 3)),
                RandomWalk.defaults(),
                RandomWalk.defaults().uniformSteps(),
                Ensemble.defaults(),
                Ensemble.stretch(),
                Smc.defaults(),
                Smc.of(nuts),
                Smc.of(nuts.maxDepth(9)),
                Smc.of(nuts).annealedImportance(),
                SgPdmp.zigZag(),
                SgPdmp.bouncyParticle(),
                Sgld.defaults().decay(1, 0.4),
                Sgld.defaults().decay(1, 0.5),
                Importance.of(Reference.normal(2, 1)),
                Importance.of(Reference.normal(2, 1.5)),
                Importance.of(Reference.uniform(new double[1], new double[] {1})),
                Importance.of(Reference.uniform(new double[1], new double[] {2})));
        assertThat(samplers.stream()
                        .map(sampler -> SamplerDescription.of(sampler).settings()))
                .doesNotHaveDuplicates();
        assertThat(SamplerDescription.of(Nuts.defaults()).settings())
                .isEqualTo(SamplerDescription.of(nuts).settings());
        assertThat(SamplerDescription.of(nuts).holdsCode()).isFalse();
    }
}
