package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunHandle;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.StopReason;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The code of docs/in-a-service.md. */
class ServiceGuideTest {
    private static final double[] DELAYS = {4.1, 5.3, 3.8, 6.0, 4.9, 5.5, 4.4, 5.1, 4.7, 5.8, 3.9, 5.2};
    private final Model model = model(DELAYS);

    private static Model model(double[] delays) {
        return Model.of(m ->
                m.observe("delay", normal(m.param("mu", normal(0, 10)), m.param("sigma", halfNormal(5))), delays));
    }

    @Test
    void answersARequest() {
        try (ExecutorService pool = Executors.newFixedThreadPool(2)) {
            answerWith(pool);
        }
    }

    private void answerWith(ExecutorService pool) {
        Plan<Chains> plan = Sampling.of(model)
                .using(Nuts.defaults())
                .executor(pool)
                .threads(2)
                .untilEss(2000)
                .timeLimit(Duration.ofSeconds(30));
        Chains fit = plan.run();
        boolean trustworthy = fit.summary().converged();
        StopReason why = fit.stopReason();

        RunHandle<Chains> run = plan.start();
        Chains soFar = run.snapshot();
        run.cancel();
        Chains all = run.await();
        assertThat(all.drawCount()).isGreaterThanOrEqualTo(soFar.drawCount());
        assertThat(why).isEqualTo(StopReason.ESS_REACHED);
        assertThat(fit.summary().verdict()).startsWith(trustworthy ? "Converged" : "NOT CONVERGED");
        assertThat(fit.summary().get("mu").essBulk()).isGreaterThanOrEqualTo(2000);
    }

    @Test
    void resumesAndRefits(@TempDir Path folder) {
        Plan<Chains> job = Sampling.of(model)
                .using(Nuts.defaults())
                .checkpoint(folder.resolve("delays.ergodic"))
                .listener(Progress.bar());
        Chains first = job.draws(1000).run();
        Chains longer = job.draws(3000).run();
        assertThat(longer.values("mu")[0]).hasSize(3000).startsWith(first.values("mu")[0]);

        Model updated = model(DoubleStream.concat(Arrays.stream(DELAYS), DoubleStream.of(6.1, 5.9))
                .toArray());
        Chains refit =
                Sampling.of(updated).using(Nuts.defaults()).warmStart(longer).run();
        assertThat(refit.warmupIterations()).isLessThan(longer.warmupIterations());
        assertThat(refit.summary().get("mu").mean()).isCloseTo(5.05, within(0.05));
    }

    @Test
    void summarisesInConstantMemory() {
        RunningSummary running = new RunningSummary();
        Sampling.of(model)
                .using(Nuts.defaults())
                .draws(10_000)
                .keep("mu")
                .sink(running)
                .discardDraws()
                .run();
        double mean = running.mean("mu");
        double error = running.mcseMean("mu");
        assertThat(error).isLessThan(0.005);
        assertThat(mean).isCloseTo(4.89, within(0.02));
    }
}
