package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.metropolis.DensityRatio;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.StateChains;
import dev.ergodic.samplers.metropolis.StateCodec;
import dev.ergodic.samplers.metropolis.StateMetropolis;
import dev.ergodic.samplers.metropolis.StateSpace;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MetropolisTest {
    private static final Metropolis BOX = Metropolis.symmetric((x, random) -> {
        for (int i = 0; i < x.length; i++) {
            x[i] += random.nextDouble(-1, 1);
        }
    });
    private static final StateMetropolis<Integer> NEIGHBOUR =
            Metropolis.overStates((k, random) -> random.nextBoolean() ? k + 1 : k - 1);

    /** Island k of 1 to 7 has weight k. */
    private static double weight(int island) {
        return island >= 1 && island <= 7 ? island : 0;
    }

    private static StateSpace<Integer> islands() {
        return StateSpace.of(1, (Integer k) -> Math.log(weight(k))).track("island", k -> k);
    }

    @Test
    void aRatioGivesTheDrawsThatItsDensityGives() {
        KnownTarget<?> bell = Targets.bell(2);
        DensityRatio ratio = DensityRatio.of(2, (a, b) -> Math.exp(Vectors.dot(b, b) - Vectors.dot(a, a)));
        Chains chains = Sampling.of(ratio)
                .using(BOX.onRatio())
                .startAt(0, 0)
                .warmup(0)
                .draws(20_000)
                .seed(1)
                .run();
        Truth.assertMoments(chains, bell);
        assertThat(chains.acceptanceRate()).isCloseTo(0.596, within(0.01));
        assertThat(chains.densityEvaluations()).isEqualTo(80_000);
        Chains direct = Sampling.of(bell)
                .using(BOX)
                .startAt(0, 0)
                .warmup(0)
                .draws(20_000)
                .seed(1)
                .run();
        assertThat(chains.pooled("x[0]")).isEqualTo(direct.pooled("x[0]"));
    }

    @Test
    void aRatioStartsInsideItsSupportAndTakesAHastingsTerm() {
        KnownTarget<LogDensity> disc = Targets.quarterDisc();
        LogDensity density = disc.evaluator();
        DensityRatio ratio = DensityRatio.ofLog(2, (a, b) -> density.logDensity(a) - density.logDensity(b))
                .shared();
        Plan<Chains> plan = Sampling.of(ratio)
                .using(Metropolis.of(UserMoves::drift).onRatio())
                .seed(1);
        Truth.assertMoments(plan.draws(40_000).run(), disc);
        assertThatThrownBy(() -> plan.startAt(-1, 0)).hasMessageContaining("outside the support");
    }

    @Test
    void aRatioMayOverflowButNotBeNegative() {
        DensityRatio sharp = DensityRatio.of(1, (a, b) -> Math.exp(1e4 * (b[0] * b[0] - a[0] * a[0])));
        Chains chains = Sampling.of(sharp)
                .using(BOX.onRatio())
                .startAt(5)
                .warmup(2000)
                .seed(1)
                .run();
        assertThat(chains.summary().get("x[0]").mean()).isCloseTo(0, within(0.05));
        DensityRatio logarithm = DensityRatio.of(1, (a, b) -> b[0] * b[0] - a[0] * a[0]);
        assertThatThrownBy(() -> Sampling.of(logarithm).using(BOX.onRatio()).run())
                .hasMessageContaining("not 1");
        assertThatThrownBy(() -> Sampling.of(DensityRatio.of(1, (_, _) -> -1))
                        .using(BOX.onRatio())
                        .run())
                .hasMessageContaining("negative");
    }

    @Test
    void badProposalsAreReported() {
        var sampling = Sampling.of(Targets.gaussian(2));
        Metropolis nanTerm = Metropolis.of((from, to, random) -> Math.log(UserMoves.drift(from, to, random)));
        assertThat(sampling.using(nanTerm).seed(1).run().summary().problems().toString())
                .contains("Hastings term of NaN");
        assertThatThrownBy(sampling.using(Metropolis.symmetric((x, _) -> x[1] = Double.NaN))::run)
                .hasMessageContaining("coordinate 1 to NaN");
    }

    @Test
    void statesAreVisitedInProportionWhetherByDensityOrRatio() {
        StateSpace<Integer> byRatio = StateSpace.ofRatio(1, (Integer a, Integer b) -> weight(a) / weight(b))
                .track("island", k -> k);
        for (StateSpace<Integer> space : List.of(islands(), byRatio)) {
            StateChains<Integer> chains = Sampling.of(space.track("on 7", k -> k == 7 ? 1 : 0))
                    .using(NEIGHBOUR)
                    .draws(10_000)
                    .thin(3)
                    .seed(1)
                    .run();
            Truth.assertMean(chains, "island", 5);
            Truth.assertMean(chains, "on 7", 0.25);
            assertThat(chains.summary().converged())
                    .as(chains.summary().toString())
                    .isTrue();
            assertThat(chains.states().stream().mapToDouble(k -> k).toArray()).isEqualTo(chains.pooled("island"));
            assertThat(chains.frequencies().keySet()).containsExactly(7, 6, 5, 4, 3, 2, 1);
            assertThat(chains.frequencies().get(7))
                    .isCloseTo(chains.summary().get("on 7").mean(), within(1e-12));
        }
    }

    @Test
    void anAsymmetricMoveIsCorrected() {
        StateMetropolis<Integer> eastward = Metropolis.<Integer>overStates(
                        (k, random) -> random.nextInt(3) > 0 ? k + 1 : k - 1)
                .hastings((from, to) -> (from - to) * Math.log(2));
        Truth.assertMean(
                Sampling.of(islands()).using(eastward).draws(20_000).seed(1).run(), "island", 5);
    }

    @Test
    void statesDoNotDependOnThreadsOrPauses() {
        StateSpace<Integer> space =
                islands().startingFrom(random -> random.nextInt(1, 8)).shared();
        StateSpace<Integer> savable =
                space.codec(StateCodec.of(k -> new byte[] {k.byteValue()}, bytes -> (int) bytes[0]));
        Function<Plan<StateChains<Integer>>, List<Integer>> states =
                plan -> plan.warmup(50).draws(200).thin(2).seed(1).run().states();
        List<Integer> straight =
                states.apply(Sampling.of(space).using(NEIGHBOUR).threads(1));
        assertThat(states.apply(Sampling.of(space).using(NEIGHBOUR).threads(3))).isEqualTo(straight);
        assertThat(states.apply(Sampling.of(savable).using(new Interrupted<>(NEIGHBOUR))))
                .isEqualTo(straight);
        assertThatThrownBy(Sampling.of(space).using(new Interrupted<>(NEIGHBOUR))::run)
                .hasMessageContaining("codec");
    }

    @Test
    void statesFollowARunWhoseLengthIsNotFixed() {
        Plan<StateChains<Integer>> plan =
                Sampling.of(islands()).using(NEIGHBOUR).keepWarmup().seed(1);
        StateChains<Integer> chains = plan.untilEss(1000).run();
        assertThat(chains.drawCount()).isGreaterThan(1000);
        assertThat(chains.states().stream().mapToDouble(k -> k).toArray()).isEqualTo(chains.pooled("island"));
        assertThat(plan.sink(new RunningSummary()).discardDraws().run().states())
                .isEmpty();
    }

    @Test
    void statesResumeFromACheckpoint(@TempDir Path folder) {
        StateCodec<Integer> codec = StateCodec.of(k -> new byte[] {k.byteValue()}, bytes -> (int) bytes[0]);
        Plan<StateChains<Integer>> plan =
                Sampling.of(islands().codec(codec)).using(NEIGHBOUR).seed(1);
        Path file = folder.resolve("islands");
        StateChains<Integer> first = plan.checkpoint(file).draws(300).run();
        assertThat(plan.checkpoint(file).draws(600).run().states())
                .isEqualTo(plan.draws(600).run().states());
        StateSpace<Integer> changed = StateSpace.of(1, (Integer k) -> 2 * Math.log(weight(k)))
                .track("island", k -> k)
                .codec(codec);
        assertThatThrownBy(Sampling.of(changed).using(NEIGHBOUR).draws(600).checkpoint(file)::run)
                .hasMessageContaining("another run");
        assertThatThrownBy(Sampling.of(islands()).using(NEIGHBOUR).checkpoint(folder.resolve("none"))::run)
                .hasMessageContaining("codec");
        assertThatThrownBy(plan.warmStart(first)::run).hasMessageContaining("startingFrom");
    }

    @Test
    void misuseOfStatesIsNamed() {
        StateSpace<int[]> mutable = StateSpace.of(new int[1], (int[] k) -> -Math.abs(k[0]));
        StateMetropolis<int[]> inPlace = Metropolis.overStates((k, _) -> {
            k[0]++;
            return k;
        });
        assertThatThrownBy(Sampling.of(mutable).using(inPlace)::run).hasMessageContaining("in place");
        assertThatThrownBy(Sampling.of(islands().startingFrom(_ -> 9)).using(NEIGHBOUR)::run)
                .hasMessageContaining("the start 9 is outside the support");
        assertThatThrownBy(() -> Sampling.of(islands()).using(NEIGHBOUR).startAt(2))
                .hasMessageContaining("startingFrom");
        StateSpace<Integer> untracked = StateSpace.ofLogRatio(1, (_, _) -> 0);
        assertThatThrownBy(() -> Sampling.of(untracked).using(NEIGHBOUR).run()).hasMessageContaining("must track");
        StateSpace<Integer> nan = StateSpace.of(1, (Integer k) -> k > 7 ? Double.NaN : Math.log(weight(k)));
        assertThat(Sampling.of(nan)
                        .using(NEIGHBOUR)
                        .seed(1)
                        .run()
                        .summary()
                        .problems()
                        .toString())
                .contains("was NaN");
    }

    @Test
    void aFailureKeepsTheStatesSoFar() {
        AtomicInteger calls = new AtomicInteger();
        StateSpace<Integer> failing = StateSpace.of(1, (Integer k) -> {
            Require.that(calls.incrementAndGet() < 2000, "out of patience");
            return Math.log(weight(k));
        });
        SamplingException failure = catchThrowableOfType(
                SamplingException.class,
                Sampling.of(failing).using(NEIGHBOUR).warmup(0).seed(1)::run);
        StateChains<?> soFar = (StateChains<?>) failure.drawsSoFar().orElseThrow();
        assertThat(soFar.states(3)).isNotEmpty().hasSize(soFar.drawCount());
    }
}
