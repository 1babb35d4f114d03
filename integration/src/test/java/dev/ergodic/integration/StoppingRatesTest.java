package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The rates in docs/in-a-service.md. {@code -Dseeds=500} gives the fits of 1,000 variables as many as the others. */
@Tag("slow")
class StoppingRatesTest {
    private static final int SEEDS = 500;

    private static long count(String what, int seeds, IntPredicate event) {
        long count = IntStream.range(0, seeds).filter(event).count();
        System.out.println(what + ": " + count + " of " + seeds);
        return count;
    }

    /** At the nominal 95%, a count outside these bounds has a chance of about 2e-5. */
    @ParameterizedTest
    @ValueSource(strings = {"Nuts", "RandomWalk"})
    void intervalsAfterUntilEssCoverTheTruth(String name) {
        KnownTarget<ThirdOrderLogDensity> target = Targets.skewed(2);
        ChainSampler<? super ThirdOrderLogDensity> sampler =
                name.equals("Nuts") ? Nuts.defaults().targetAcceptance(0.9) : RandomWalk.defaults();
        long covered = count(name + ", covered", SEEDS, seed -> {
            Chains fit = Sampling.of(target)
                    .using(sampler)
                    .untilEss(1000)
                    .threads(1)
                    .seed(seed)
                    .run();
            assertThat(fit.stopReason()).isEqualTo(StopReason.ESS_REACHED);
            VariableSummary x = fit.summary().get("x[1]");
            return Math.abs(x.mean() - target.mean(1)) <= 1.96 * x.mcseMean();
        });
        assertThat(covered).isBetween(452L, 493L);
    }

    /** At the intended 1%, 17 of 500 has a chance of 2e-5. */
    @Test
    void healthyFitsOfTwoVariablesAreSeldomCalledUnconverged() {
        assertThat(falseAlarms(2, SEEDS)).isLessThan(17);
    }

    /** At the intended 1%, this bound is passed with a chance of under 1e-4, for 10 seeds as for 500. */
    @Test
    void healthyFitsOfAThousandVariablesAreSeldomCalledUnconverged() {
        int seeds = Integer.getInteger("seeds", 10);
        assertThat(falseAlarms(1000, seeds)).isLessThan(4 + seeds / 38);
    }

    private static long falseAlarms(int dimension, int seeds) {
        Plan<Chains> plan =
                Sampling.of(Targets.gaussian(dimension)).using(Nuts.defaults()).threads(1);
        return count(
                dimension + " variables, unconverged",
                seeds,
                seed -> !plan.seed(seed).run().summary().converged());
    }
}
