package dev.ergodic.samplers.independent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ergodic.core.Archive;
import dev.ergodic.core.CubeReference;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.WeightedDraws;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The life cycle that all methods of this package share. */
class TrialsTest {
    private static final CubeReference PROPOSAL = Reference.normal(2, 2);

    static List<Sampler<LogDensity, ? extends Result>> samplers() {
        return List.of(
                Importance.of(PROPOSAL),
                Rejection.of(PROPOSAL, 3.3),
                QuasiMonteCarlo.of(PROPOSAL),
                GridQuadrature.of(2, -5, 5));
    }

    /** A normal that is NaN far out, so that the count of those is compared too. */
    private static double normal(double[] x) {
        return x[0] > 4 ? Double.NaN : -Vectors.dot(x, x) / 2;
    }

    private static List<Object> contents(Result result) {
        double[] values =
                result instanceof Draws draws ? draws.values("x[1]") : ((WeightedDraws) result).values("x[1]");
        return List.of(
                Arrays.toString(values),
                result.summary().toString(),
                result.summary().get("x[0]").mean());
    }

    private static <R extends Result> Plan<R> plan(Sampler<LogDensity, R> sampler, ToDoubleFunction<double[]> density) {
        return Sampling.shared(LogDensity.of(2, density))
                .using(sampler)
                .draws(2000)
                .seed(1);
    }

    @ParameterizedTest
    @MethodSource("samplers")
    <R extends Result> void threadsDoNotChangeTheDraws(Sampler<LogDensity, R> sampler) {
        Plan<R> plan = plan(sampler, TrialsTest::normal);
        R alone = plan.threads(1).run();
        assertThat(alone.summary().toString()).contains("NOT CONVERGED", "NaN");
        for (int threads : new int[] {2, 7}) {
            R shared = plan.threads(threads).run();
            assertThat(contents(shared)).isEqualTo(contents(alone));
            assertThat(shared.densityEvaluations()).isEqualTo(alone.densityEvaluations());
        }
    }

    @ParameterizedTest
    @MethodSource("samplers")
    <R extends Result> void aStoppedRunResumesExactly(Sampler<LogDensity, R> sampler) {
        Thread caller = Thread.currentThread();
        AtomicInteger calls = new AtomicInteger();
        AtomicReference<Execution<R>> latest = new AtomicReference<>();
        Sampler<LogDensity, R> resuming = (target, context) -> {
            Execution<R> execution = sampler.start(target, context);
            Execution<R> earlier = latest.getAndSet(execution);
            if (earlier != null) {
                Deque<Object> tape = new ArrayDeque<>();
                earlier.persist(new Tape(tape, false));
                execution.persist(new Tape(tape, true));
            }
            return execution;
        };
        Plan<R> plan = plan(resuming, x -> {
            if (calls.incrementAndGet() % 701 == 0) {
                caller.interrupt();
            }
            return normal(x);
        });
        int runs = 0;
        R result;
        do {
            result = plan.threads(1 + runs++ % 3).run();
            Thread.interrupted();
        } while (result.stopReason() == StopReason.INTERRUPTED);
        assertThat(runs).isGreaterThan(1);
        assertThat(contents(result))
                .isEqualTo(contents(plan(sampler, TrialsTest::normal).run()));
    }

    @ParameterizedTest
    @MethodSource("samplers")
    <R extends Result> void aFailureCarriesItsPlaceAndTheDrawsSoFar(Sampler<LogDensity, R> sampler) {
        Plan<R> plan = plan(sampler, x -> x[0] > 3 ? Double.POSITIVE_INFINITY : normal(x));
        SamplingException failure = catchThrowableOfType(SamplingException.class, plan::run);
        assertThat(failure.position()[0]).isGreaterThan(3);
        assertThat(failure.drawsSoFar().orElseThrow().summary().toString()).contains("x[1]");
    }

    @Test
    void aSinkGetsExactDrawsInOrderAndIsRefusedWeightedOnes() {
        List<Double> streamed = new ArrayList<>();
        DrawSink sink = (_, values, _) -> streamed.add(values[0]);
        Draws draws = plan(Rejection.of(PROPOSAL, 3.3), TrialsTest::normal)
                .keep("x[1]")
                .sink(sink)
                .run();
        assertThat(draws.names()).containsExactly("x[1]");
        assertThat(streamed)
                .isEqualTo(Arrays.stream(draws.values("x[1]")).boxed().toList());
        assertThatThrownBy(plan(Importance.of(PROPOSAL), TrialsTest::normal).sink(sink)::run)
                .hasMessageContaining("weights");
    }

    @Test
    void haltonPointsFillEveryCellOnce() {
        ScrambledHalton halton = new ScrambledHalton(3);
        double[] u = new double[3];
        Set<List<Integer>> cells = new HashSet<>();
        for (int index = 0; index < 8 * 9 * 25; index++) {
            halton.point(42, index, u);
            cells.add(List.of((int) (8 * u[0]), (int) (9 * u[1]), (int) (25 * u[2])));
        }
        assertThat(cells).hasSize(8 * 9 * 25);
    }

    private record Tape(Deque<Object> items, boolean restoring) implements Archive {
        @Override
        public long carry(long value) {
            return (long) pass(value);
        }

        @Override
        public byte[] carry(byte[] bytes) {
            return (byte[]) pass(bytes);
        }

        private Object pass(Object item) {
            if (restoring) {
                return items.remove();
            }
            items.add(item);
            return item;
        }
    }
}
