package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import dev.ergodic.core.RunHandle;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.internal.Require;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the runner promises of every method in {@link LifeCycleCase}. Stops are counted in evaluations, never timed. */
@Timeout(120)
class LifeCycleTest {
    private static final String CASES = "dev.ergodic.integration.LifeCycleCase#all";
    /** A tempered density is a prior and a likelihood, and a Hessian may come with its contraction. */
    private static final int CALLS_PER_EVALUATION = 2;

    private static final Map<String, Unbroken> UNBROKEN = new HashMap<>();

    @TempDir
    Path folder;

    private record Unbroken(Map<String, String> bits, int evaluations) {}

    private static Unbroken unbroken(LifeCycleCase method) {
        return UNBROKEN.computeIfAbsent(method.name(), _ -> {
            AtomicInteger calls = new AtomicInteger();
            Result result = method.plan(calls::incrementAndGet).threads(1).run();
            assertThat(result.summary().variables().getFirst().mean()).isFinite();
            return new Unbroken(bits(result), calls.get());
        });
    }

    /** Returns all that a result of any type tells, exactly, but for its cost: a step that is undone still counts. */
    static Map<String, String> bits(Result result) {
        Map<String, String> bits =
                new TreeMap<>(Map.of("summary", result.summary().toFullString()));
        for (Method getter : result.getClass().getMethods()) {
            Class<?> type = getter.getReturnType();
            if (getter.getParameterCount() == 0
                    && (type.isArray() || type.isPrimitive() || getter.getName().equals("states"))
                    && getter.getDeclaringClass() != Object.class
                    && !getter.getName().endsWith("Evaluations")) {
                bits.put(getter.getName(), read(getter, result));
            } else if (getter.getName().equals("values") && getter.getParameterCount() == 1) {
                result.names().forEach(name -> bits.put("values of " + name, read(getter, result, name)));
            } else if (getter.getName().equals("statistic")) {
                Arrays.stream(Statistic.values())
                        .forEach(statistic -> bits.put(statistic.name(), read(getter, result, statistic)));
            }
        }
        assertThat(bits).containsKey("values of " + result.names().getFirst());
        return bits;
    }

    private static String read(Method getter, Result result, Object... arguments) {
        try {
            Object value = getter.invoke(result, arguments);
            String text = Arrays.deepToString(
                    new Object[] {value instanceof Optional<?> optional ? optional.orElse(null) : value});
            return text.length() < 50 ? text : "text with the hash " + text.hashCode();
        } catch (ReflectiveOperationException refused) {
            return String.valueOf(refused.getCause());
        }
    }

    /** Counts only the evaluations of the run proper, which come after those that check its checkpoint. */
    private static Result interruptedAt(LifeCycleCase method, int evaluation, UnaryOperator<Plan<?>> settings) {
        Thread caller = Thread.currentThread();
        AtomicBoolean running = new AtomicBoolean();
        AtomicInteger calls = new AtomicInteger();
        Plan<?> plan = method.plan(() -> {
            if (running.get() && calls.incrementAndGet() == evaluation) {
                caller.interrupt();
            }
        });
        RunHandle<?> run = settings.apply(plan)
                .executor(task -> {
                    if (running.getAndSet(true)) {
                        ForkJoinPool.commonPool().execute(task);
                    } else {
                        task.run();
                    }
                })
                .start();
        Thread.interrupted();
        return run.await();
    }

    @Test
    void everySamplerIsInTheSuite() {
        assertThat(LifeCycleCase.all().stream()
                        .<Class<?>>map(LifeCycleCase::sampler)
                        .toList())
                .as("the samplers in LifeCycleCase")
                .containsAll(LifeCycleCase.publicSamplers())
                .hasSizeGreaterThan(25);
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void threadsAndListenersChangeNothing(LifeCycleCase method) {
        assertThat(bits(method.plan().threads(2).run()))
                .isEqualTo(unbroken(method).bits());
        assertThat(bits(method.plan().threads(8).listener(_ -> Thread.yield()).run()))
                .isEqualTo(unbroken(method).bits());
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void resumesBitForBitHoweverOftenItIsStopped(LifeCycleCase method) {
        assertResumes(method, 4);
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource(CASES)
    void resumesBitForBitAfterManyStops(LifeCycleCase method) {
        assertResumes(method, 25);
    }

    private void assertResumes(LifeCycleCase method, int stops) {
        Path file = folder.resolve("run");
        Random random = new Random(stops);
        int stopped = 0;
        for (int stop = 0; stop < stops; stop++) {
            int threads = 1 + stop % 3;
            int evaluation = 1 + random.nextInt(1 + 3 * unbroken(method).evaluations() / (2 * stops));
            Result part = interruptedAt(
                    method, evaluation, plan -> plan.threads(threads).checkpoint(file));
            stopped += part.stopReason() == StopReason.INTERRUPTED ? 1 : 0;
        }
        assertThat(stopped).isGreaterThan(1);
        assertThat(bits(method.plan().checkpoint(file).run()))
                .isEqualTo(unbroken(method).bits());
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource(CASES)
    void aFinishedRunIsExtendedOrSaysThatItCannotBe(LifeCycleCase method) {
        Path file = folder.resolve("run");
        Result first = method.plan().draws(60).checkpoint(file).run();
        try {
            assertThat(bits(method.plan().checkpoint(file).run()))
                    .isEqualTo(unbroken(method).bits());
            assertThat(method.plan().untilEss(10, 120).checkpoint(file).run().stopReason())
                    .isIn(StopReason.ESS_REACHED, StopReason.DRAW_CEILING);
        } catch (CheckpointException refusal) {
            assertThat(first).isNotInstanceOfAny(Chains.class, Draws.class);
            assertThat(refusal).hasMessageContaining("draws was 60, and is now 100");
            assertThatThrownBy(method.plan().untilEss(10)::run).hasMessageContaining("cannot run untilEss");
        }
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void cancellingStopsWithinAnEvaluation(LifeCycleCase method) {
        for (int at : new int[] {
            3, unbroken(method).evaluations() / 3, unbroken(method).evaluations() * 9 / 10
        }) {
            AtomicInteger calls = new AtomicInteger();
            CompletableFuture<RunHandle<?>> handle = new CompletableFuture<>();
            handle.complete(method.plan(() -> {
                        if (calls.incrementAndGet() == at) {
                            handle.join().cancel();
                        }
                    })
                    .threads(1)
                    .start());
            Result part = handle.join().await();
            assertThat(part.stopReason()).isEqualTo(StopReason.CANCELLED);
            assertThat(calls.get() - at).isLessThanOrEqualTo(CALLS_PER_EVALUATION);
            if (at == 3 && part instanceof Chains) {
                assertThat(part.summary().verdict()).contains("NOT CONVERGED", "no draws");
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource(CASES)
    void anExceptionSurfacesWithTheDrawsSoFarAndSpoilsNoCheckpoint(LifeCycleCase method) {
        Path file = folder.resolve("run");
        AtomicInteger left = new AtomicInteger(unbroken(method).evaluations() * 9 / 10);
        Plan<?> failing = method.plan(() -> Require.that(left.decrementAndGet() != 0, "no data"))
                .checkpoint(file);
        SamplingException failure = catchThrowableOfType(SamplingException.class, failing::run);
        assertThat(failure).hasRootCauseMessage("no data");
        assertThat(failure.drawsSoFar().orElseThrow().stopReason()).isEqualTo(StopReason.FAILED);
        assertThat(bits(failing.run())).isEqualTo(unbroken(method).bits());
    }

    @ParameterizedTest
    @MethodSource(CASES)
    void aTimeLimitStopsASlowDensityWithinAnEvaluation(LifeCycleCase method) {
        Duration limit = Duration.ofMillis(10);
        AtomicInteger late = new AtomicInteger();
        AtomicLong deadline = new AtomicLong();
        Result part = method.plan(() -> {
                    // The run's clock starts before its first evaluation, so its limit passes no later than this.
                    deadline.compareAndSet(0, System.nanoTime() + limit.toNanos());
                    late.addAndGet(System.nanoTime() - deadline.get() > 0 ? 1 : 0);
                    LockSupport.parkNanos(1_000_000);
                })
                .threads(1)
                .timeLimit(limit)
                .run();
        assertThat(part.stopReason()).isEqualTo(StopReason.TIME_LIMIT);
        assertThat(late.get()).isLessThanOrEqualTo(CALLS_PER_EVALUATION);
        assertThat(part.summary().verdict()).isNotEmpty();
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource(CASES)
    void aSinkGetsEveryDrawOnceAcrossAResumeOrIsRefused(LifeCycleCase method) {
        Path file = folder.resolve("run");
        RunningSummary sink = new RunningSummary();
        try {
            interruptedAt(
                    method,
                    unbroken(method).evaluations() * 9 / 10,
                    plan -> plan.sink(sink).checkpoint(file));
        } catch (IllegalArgumentException refusal) {
            assertThat(refusal).hasMessageContaining("sink");
            return;
        }
        VariableSummary first = method.plan()
                .sink(sink)
                .checkpoint(file)
                .run()
                .summary()
                .variables()
                .getFirst();
        assertThat(sink.mean(first.name())).isCloseTo(first.mean(), within(1e-12));
    }
}
