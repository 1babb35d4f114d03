package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarmStartTest {
    private static Plan<Chains> plan(double mean, double sd) {
        return Sampling.of(LogDensity.of(2, x -> -Math.pow((x[0] - mean) / sd, 2) / 2 - Math.pow(x[1] / 100, 2) / 2))
                .using(Walks.WALK)
                .seed(1)
                .draws(5000);
    }

    private final Chains earlier = plan(50, 0.01).run();

    @Test
    void withoutWarmupTheEarlierTuningIsKept() {
        Chains refit =
                plan(50, 0.01).warmStart(earlier).chains(6).warmup(0).draws(1).run();
        assertThat(refit.ends().get(5).stepSize())
                .isEqualTo(earlier.ends().get(1).stepSize());
        assertThat(refit.ends().get(5).metric().scale(0))
                .isEqualTo(earlier.ends().get(1).metric().scale(0));
        assertThat(refit.pooled("x[0]")[5]).isCloseTo(50, within(0.1));
    }

    /** Five Monte Carlo errors: a false alarm in about one run in a million. */
    @ParameterizedTest
    @ValueSource(doubles = {0.009, 0.001, 0.1})
    void aShortWarmupFollowsNewDataEvenIfTheShapeChanges(double sd) {
        Chains refit = plan(50.02, sd).warmStart(earlier).run();
        VariableSummary x = refit.summary().get("x[0]");
        assertThat(refit.warmupIterations()).isLessThanOrEqualTo(earlier.warmupIterations() / 2);
        assertThat(x.mean()).isCloseTo(50.02, within(5 * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(sd, within(5 * x.mcseSd()));
        assertThat(Math.min(x.essBulk(), refit.summary().get("x[1]").essBulk())).isGreaterThan(800);
    }

    @Test
    void aFitThatCannotServeIsRefused() {
        assertThatThrownBy(() ->
                        Sampling.of(LogDensity.of(1, _ -> 0)).using(Walks.WALK).warmStart(earlier))
                .hasMessageContaining("dimension 2");
        assertThatThrownBy(() -> plan(0, 1).warmStart(Chains.of(List.of("a"), new double[1][1][1])))
                .hasMessageContaining("startAt");
    }
}
