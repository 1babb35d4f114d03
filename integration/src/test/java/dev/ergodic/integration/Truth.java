package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Result;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.targets.KnownTarget;

/** Compares chains with true values, each at 5 standard errors: a false-alarm rate of about 1e-6. */
final class Truth {
    private Truth() {}

    static void assertMean(Result result, String name, double mean) {
        VariableSummary variable = result.summary().get(name);
        assertThat(variable.essBulk()).as("ESS of %s", name).isGreaterThan(400);
        assertThat(variable.mean()).as("mean of %s", name).isCloseTo(mean, within(5 * variable.mcseMean()));
    }

    static void assertMoments(Chains chains, KnownTarget<?> target) {
        for (int i = 0; i < target.dimension(); i++) {
            VariableSummary variable = chains.summary().get("x[" + i + "]");
            assertMean(chains, variable.name(), target.mean(i));
            assertThat(variable.sd())
                    .as("sd of %s", variable.name())
                    .isCloseTo(Math.sqrt(target.variance(i)), within(5 * variable.mcseSd()));
        }
    }
}
