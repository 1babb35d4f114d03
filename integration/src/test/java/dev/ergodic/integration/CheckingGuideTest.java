package dev.ergodic.integration;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Simulator;
import dev.ergodic.core.Variates;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.targets.CheckReport;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import org.junit.jupiter.api.Test;

/** The examples of docs/checking-a-sampler.md. */
class CheckingGuideTest {
    @Test
    void kernel() {
        CheckReport report =
                SamplerCheck.of(RandomWalk.defaults(), Targets.skewed(2)).run();
        report.assertPassed();
        System.out.println(report);
    }

    @Test
    void ownTarget() {
        LogDensity density = LogDensity.of(1, x -> x[0] > 0 ? -x[0] : Double.NEGATIVE_INFINITY);
        Simulator exact = (random, x) -> x[0] = Variates.exponential(random);
        KnownTarget<LogDensity> exponential = KnownTarget.builder("exponential", () -> density, exact)
                .statistic("x", 1, x -> x[0])
                .probability("x > 2", Math.exp(-2), x -> x[0] > 2)
                .build();
        SamplerCheck.of(Slice.defaults(), exponential).steps(100_000).run().assertPassed();
    }

    @Test
    void plan() {
        SamplerCheck check = SamplerCheck.ofPlan(target -> Sampling.of(target).using(Nuts.defaults()), Targets.ridge());
        check.run().assertPassed();
    }
}
