package dev.ergodic.spark;

import static dev.ergodic.spark.Shops.model;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ergodic.core.Chains;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.RunHandle;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.Smc;
import java.util.concurrent.Semaphore;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class SparkSamplingTest {
    private static final Semaphore BEGUN = new Semaphore(0);
    private static final Semaphore RELEASED = new Semaphore(0);

    private final SparkSession spark = Sparks.local();

    @Test
    void chainsAreThoseOfTheLocalRun() {
        double[] y = Shops.takings(1);
        Chains fit = SparkSampling.on(spark, () -> Sampling.of(model(y)).using(Nuts.defaults()))
                .chains(16)
                .seed(1)
                .run();
        Chains local =
                Sampling.of(model(y)).using(Nuts.defaults()).chains(16).seed(1).run();
        assertThat(fit.values("mu")).isDeepEqualTo(local.values("mu"));
        assertThat(fit.gradientEvaluations()).isEqualTo(local.gradientEvaluations());
    }

    @Test
    void particlesAreThoseOfTheLocalRun() {
        double[] y = Shops.takings(1);
        WeightedDraws fit = SparkSampling.on(spark, () -> Sampling.of(model(y)).using(Smc.defaults()))
                .seed(1)
                .run();
        WeightedDraws local =
                Sampling.of(model(y)).using(Smc.defaults()).seed(1).run();
        assertThat(fit.values("mu")).isEqualTo(local.values("mu"));
        assertThat(fit.logEvidence()).isEqualTo(local.logEvidence());
    }

    @Test
    void aDensityWithScratchArraysIsUsedByOneTaskAtATime() {
        SparkSampling.Planner<Chains> planner = () -> {
            double[] scratch = new double[1];
            LogDensity density = LogDensity.of(1, x -> {
                scratch[0] = x[0];
                Thread.yield();
                return -scratch[0] * scratch[0];
            });
            return Sampling.of(density)
                    .using(Slice.defaults())
                    .warmup(0)
                    .draws(30)
                    .seed(1);
        };
        assertThat(SparkSampling.on(spark, planner).run().values("x[0]"))
                .isDeepEqualTo(planner.plan().run().values("x[0]"));
    }

    @Test
    void anExceptionComesBackWithItsChainAndPosition() {
        SparkSampling.Planner<Chains> planner = () -> Sampling.shared(LogDensity.of(1, x -> {
                    Require.that(x[0] < 2.5, "no data there");
                    return -x[0] * x[0] / 2;
                }))
                .using(Slice.defaults())
                .seed(1);
        SamplingException failure =
                catchThrowableOfType(SamplingException.class, SparkSampling.on(spark, planner)::run);
        assertThat(failure).hasRootCauseMessage("no data there");
        assertThat(failure.position()[0]).isGreaterThan(2.5);
        assertThat(failure.drawsSoFar()).isPresent();
    }

    @Test
    @Timeout(120)
    void cancellingDoesNotWaitForTheExecutors() throws InterruptedException {
        RunHandle<Chains> run = SparkSampling.on(
                        spark,
                        () -> Sampling.shared(LogDensity.of(1, x -> {
                                    if (TaskContext.get() != null) {
                                        BEGUN.release();
                                        RELEASED.acquireUninterruptibly();
                                        RELEASED.release();
                                    }
                                    return -x[0] * x[0];
                                }))
                                .using(Slice.defaults()))
                .start();
        try {
            BEGUN.acquire();
            run.cancel();
            assertThat(run.await().stopReason()).isEqualTo(StopReason.CANCELLED);
        } finally {
            RELEASED.release();
        }
    }

    @Test
    void whatCannotTravelIsNamed() {
        assertThatThrownBy(() -> SparkSampling.on(
                        spark,
                        () -> Sampling.of(model(new double[] {hashCode()})).using(Nuts.defaults())))
                .hasMessageContaining("captures a dev.ergodic.spark.SparkSamplingTest,");
    }
}
