package dev.ergodic.core;

import static dev.ergodic.core.Walks.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ResourcesTest {
    @Test
    void drawsThatCannotFitAreRefusedBeforeAnyEvaluation() {
        AtomicInteger calls = new AtomicInteger();
        assertThatThrownBy(Walks.planThat(calls::set).chains(1000).draws(2_000_000_000)::run)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll("MB", "thin", "keep", "discardDraws");
        assertThat(calls).hasValue(0);
    }

    @Test
    void warmupDrawsAreKeptApartOnRequest() {
        Chains plain = plan().warmup(150).run();
        Chains fit = plan().warmup(150).keepWarmup().run();
        assertThat(plain.warmupDraws()).isEmpty();
        assertThat(fit.values("x[0]")).isDeepEqualTo(plain.values("x[0]"));
        assertThat(fit.warmupDraws().orElseThrow().drawCount()).isEqualTo(150);
        assertThat(fit.warmupDraws().orElseThrow().summary().verdict()).contains("NOT CONVERGED", "warm-up");
    }

    @Test
    void aRunningSummaryAgreesWithTheDrawsThatItReplaces() {
        Plan<Chains> plan = Sampling.shared(LogDensity.of(1, x -> -Math.pow(x[0] - 3e9, 2) / 2))
                .using(Walks.WALK)
                .startAt(3e9)
                .seed(1)
                .draws(20_001);
        VariableSummary whole = plan.run().summary().get("x[0]");
        RunningSummary running = new RunningSummary();
        Chains fit = plan.sink(running).discardDraws().run();
        assertThat(fit.drawCount()).isZero();
        assertThat(fit.summary().verdict()).contains("discarded");
        assertThat(running.count()).isEqualTo(80_004);
        assertThat(running.mean("x[0]")).isCloseTo(whole.mean(), within(1e-4));
        assertThat(running.sd("x[0]")).isCloseTo(whole.sd(), within(1e-4));
        // From 80 batches the error has a relative sd of 8%, so this is five of those.
        assertThat(running.mcseMean("x[0]")).isCloseTo(whole.mcseMean(), withinPercentage(40));
        assertThat(running.rhat("x[0]")).isCloseTo(1, within(0.003));
        assertThatThrownBy(plan.discardDraws()::run).hasMessageContaining("needs a sink");
    }

    @Test
    void aRunningSummarySeesChainsThatDisagree() {
        RunningSummary running = new RunningSummary();
        running.open(List.of("a"), 2, 0);
        for (int i = 0; i < 2000; i++) {
            running.accept(i % 2, new double[] {i % 2 + Math.sin(i)}, new double[0]);
        }
        assertThat(running.rhat("a")).isGreaterThan(1.2);
        assertThat(running.ess("a")).isLessThan(300);
    }

    @Test
    void theCallersExecutorIsUsedAndNoThreadIsLeft() throws InterruptedException {
        Set<Thread> seen = ConcurrentHashMap.newKeySet();
        Plan<Chains> plan = Sampling.shared(LogDensity.of(1, x -> {
                    seen.add(Thread.currentThread());
                    return -x[0] * x[0];
                }))
                .using(Walks.WALK)
                .threads(4);
        plan.run();
        assertThat(seen).allMatch(thread -> thread == Thread.currentThread() || !thread.isAlive());
        seen.clear();
        plan.start().await();
        for (Thread thread : seen) {
            thread.join(10_000);
        }
        assertThat(seen).noneMatch(Thread::isAlive);
        seen.clear();
        try (ExecutorService pool = Executors.newSingleThreadExecutor(
                Thread.ofPlatform().name("mine").factory())) {
            plan.executor(pool).start().await();
        }
        assertThat(seen).extracting(Thread::getName).containsExactly("mine");
    }

    private static String bar(boolean terminal, long secondsPerReport) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        AtomicLong clock = new AtomicLong();
        ProgressBar bar = new ProgressBar(
                new PrintStream(text, true, StandardCharsets.UTF_8),
                terminal,
                () -> clock.addAndGet(secondsPerReport * 1_000_000_000L));
        bar.accept(Progress.of("warm-up", 0, 0));
        bar.accept(Progress.of("sampling", 0.25, 3));
        bar.accept(Progress.of("sampling", 1, 3).ended());
        return text.toString(StandardCharsets.UTF_8);
    }

    @Test
    void theBarIsQuietAndPlainWithoutATerminal() {
        assertThat(bar(false, 1)).isEmpty();
        assertThat(bar(false, 30).lines())
                .containsExactly("sampling 25%, 3 divergences, 0:01:30 left", "sampling 100%, 3 divergences");
        assertThat(bar(true, 1)).startsWith("\rsampling [######------------------] 25%, 3 divergences, 0:00:03 left\r");
    }
}
