package dev.ergodic.core;

import static dev.ergodic.core.Walks.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.internal.Require;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class StoppingTest {
    private static void assertIsStartOfTheRun(Chains part) {
        assertThat(part.drawCount()).isPositive();
        assertThat(part.values("x[1]"))
                .isDeepEqualTo(plan().draws(part.drawCount()).run().values("x[1]"));
    }

    @Test
    void untilEssStopsSoonAfterEveryVariableHasIt() {
        Chains fit = plan().untilEss(2000).run();
        assertThat(fit.stopReason()).isEqualTo(StopReason.ESS_REACHED);
        assertThat(fit.summary().converged()).isTrue();
        assertThat(fit.summary().variables().stream()
                        .mapToDouble(v -> Math.min(v.essBulk(), v.essTail()))
                        .min()
                        .orElseThrow())
                .isBetween(2000.0, 6000.0);
        assertThat(plan().untilEss(2000).threads(1).run().drawCount()).isEqualTo(fit.drawCount());
        assertIsStartOfTheRun(fit);
        assertThat(plan().untilEss(400).draws(9000).run().drawCount()).isEqualTo(9000);
    }

    @Test
    void untilEssIsNotFooledByAStuckChain() {
        // Three chains draw independently, which gives a large ESS, and the one that starts at 0 stays there.
        MarkovSampler<LogDensity> sampler = (_, _) -> (point, random, _) -> {
            if (point.position()[0] != 0) {
                point.moveTo(new double[] {Variates.normal(random), Variates.normal(random)});
            }
        };
        Chains fit = Sampling.of(Walks.NORMAL)
                .using(sampler)
                .seed(1)
                .startEachAt(new double[][] {{1, 1}, {1, 1}, {1, 1}, {0, 0}})
                .untilEss(400, 3000)
                .run();
        assertThat(fit.stopReason()).isEqualTo(StopReason.DRAW_CEILING);
        assertThat(fit.drawCount()).isEqualTo(3000);
        assertThat(fit.summary().verdict()).contains("NOT CONVERGED", "stuck", "ceiling of 3000");
    }

    @Test
    void untilEssDoesNotWaitForWhatMoreDrawsCannotMend() {
        Chains fit = Sampling.of(LogDensity.of(1, x -> x[0] > 2 ? Double.NaN : -x[0] * x[0] / 2))
                .using(Walks.WALK)
                .seed(1)
                .untilEss(500)
                .run();
        assertThat(fit.stopReason()).isEqualTo(StopReason.ESS_REACHED);
        assertThat(fit.summary().converged()).isFalse();
    }

    @Test
    void anInterruptStopsAtTheNextEvaluationAndKeepsTheDraws() {
        Chains fit = Walks.interruptedAt(9000, plan -> plan.draws(100_000));
        assertThat(fit.stopReason()).isEqualTo(StopReason.INTERRUPTED);
        assertThat(fit.densityEvaluations()).isEqualTo(9000);
        assertIsStartOfTheRun(fit);
    }

    @Test
    void aRunCutOffInWarmupSaysSo() {
        Chains fit = Walks.interruptedAt(100, plan -> plan);
        assertThat(fit.drawCount()).isZero();
        assertThat(fit.summary().verdict()).contains("NOT CONVERGED", "during warm-up");
    }

    @Test
    void aTimeLimitLeavesDrawsInEveryChainOfASlowDensity() {
        Chains fit = Walks.planThat(_ -> LockSupport.parkNanos(20_000_000))
                .warmup(0)
                .timeLimit(Duration.ofSeconds(1))
                .run();
        assertThat(fit.stopReason()).isEqualTo(StopReason.TIME_LIMIT);
        assertThat(fit.drawCount()).isPositive();
        // Counted and not timed, so that a busy machine cannot fail it.
        assertThat(fit.densityEvaluations()).isLessThanOrEqualTo(51);
    }

    @Test
    void aHandleGivesSnapshotsAndKeepsTheDrawsWhenCancelled() {
        RunHandle<Chains> run = Walks.planThat(call -> LockSupport.parkNanos(call > 8000 ? 1_000_000 : 0))
                .draws(100_000)
                .start();
        Chains snapshot = run.snapshot();
        while (snapshot.drawCount() == 0) {
            snapshot = run.snapshot();
        }
        run.cancel();
        Chains fit = run.await();
        assertThat(snapshot.stopReason()).isEqualTo(StopReason.RUNNING);
        assertThat(fit.stopReason()).isEqualTo(StopReason.CANCELLED);
        assertThat(run.snapshot()).isSameAs(fit);
        assertThat(run.progress().last()).isTrue();
        assertIsStartOfTheRun(snapshot);
        assertIsStartOfTheRun(fit);
    }

    @Test
    void aRunThatIsStillQueuedEndsWhenItsWaiterIsInterrupted() {
        RunHandle<Chains> run = plan().executor(_ -> {}).start();
        Thread.currentThread().interrupt();
        Chains fit = run.await();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(fit.stopReason()).isEqualTo(StopReason.CANCELLED);
    }

    @Test
    void cancellingTheFutureCancelsTheRun() {
        RunHandle<Chains> run = plan().thin(1_000_000).start();
        run.toCompletableFuture().cancel(true);
        assertThat(run.await().stopReason()).isEqualTo(StopReason.CANCELLED);
    }

    @SuppressWarnings("unchecked")
    private static <E extends Exception> double throwUndeclared(Exception exception) throws E {
        throw (E) exception;
    }

    @Test
    void aCheckedExceptionFromAnotherLanguageSurfacesToo() {
        LogDensity density =
                LogDensity.of(1, x -> x[0] > 2.5 ? throwUndeclared(new IOException("no file")) : -x[0] * x[0] / 2);
        assertThatThrownBy(Sampling.shared(density).using(Walks.WALK).threads(4).seed(1)::run)
                .isInstanceOf(SamplingException.class)
                .hasRootCauseMessage("no file");
    }

    @Test
    void failuresSurfaceWithTheDraws() {
        RunHandle<Chains> run = Walks.planThat(call -> Require.that(call < 9000, "no data"))
                .draws(9000)
                .start();
        assertThatThrownBy(run::await).isInstanceOf(SamplingException.class).hasMessageContaining("no data");
        assertIsStartOfTheRun(run.snapshot());
        SamplingException failure = catchThrowableOfType(
                SamplingException.class,
                plan().listener(progress -> Require.that(progress.fraction() < 1, "oops"))::run);
        assertThat(failure).hasMessageContaining("listener");
        assertIsStartOfTheRun((Chains) failure.drawsSoFar().orElseThrow());
    }
}
