package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class RandomWalkTest {
    /** Here and below, the tolerances are over five standard errors. */
    @Test
    void normalStepsHaveTheKnownAcceptance() {
        Chains chains = Sampling.of(Targets.gaussian(1))
                .using(RandomWalk.gaussian(2.38))
                .draws(50_000)
                .seed(1)
                .run();
        assertThat(chains.acceptanceRate()).isCloseTo(2 / Math.PI * Math.atan(2 / 2.38), within(0.007));
    }

    @Test
    void uniformStepsRespectAHardBoundary() {
        Chains chains = Sampling.of(Targets.quarterDisc())
                .using(RandomWalk.uniform(1))
                .startAt(0, 0)
                .draws(50_000)
                .seed(1)
                .run();
        assertThat(chains.acceptanceRate()).isCloseTo(Math.PI / 16, within(0.005));
        assertThat(Arrays.stream(chains.pooled("x[0]")).average().orElseThrow())
                .isCloseTo(4 / (3 * Math.PI), within(0.01));
    }

    @Test
    void learnsTheCovarianceOfABadlyScaledTarget() {
        Chains chains = Sampling.of(Targets.correlatedGaussian(5))
                .using(RandomWalk.defaults())
                .draws(10_000)
                .seed(1)
                .run();
        // The best random walk gives about 2400, and one with a diagonal metric 300.
        for (String name : chains.names()) {
            assertThat(chains.summary().get(name).essBulk()).isGreaterThan(1000);
        }
    }
}
