package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Problem;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Summary;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.samplers.hamiltonian.Nuts;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Neal's funnel, whose neck no single step size can enter, and the reparameterisation that removes it. */
class FunnelVerdictTest {
    private static Summary fit(Model model, long seed) {
        return Sampling.of(model).using(Nuts.defaults()).seed(seed).run().summary();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theCentredFunnelIsNotConvergedAndGetsAdvice(long seed) {
        Model centred = Model.of(m -> {
            Real v = m.param("v", normal(0, 3));
            m.params("x", 9, normal(0, v.times(0.5).exp()));
        });
        Summary summary = fit(centred, seed);
        assertThat(summary.converged()).isFalse();
        assertThat(summary.problems())
                .isNotEmpty()
                .allSatisfy(problem -> assertThat(summary.toString()).contains(problem.advice()));
        assertThat(summary.problems()).extracting(Problem::advice).anyMatch(advice -> advice.contains("centred"));
    }
}
