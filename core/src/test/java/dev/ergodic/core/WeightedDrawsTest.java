package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WeightedDrawsTest {
    private static WeightedDraws particles(double[] x, int[] groups) {
        return new WeightedDraws(new WeightedDraws.Parts(
                List.of("x"),
                new double[][] {x},
                new double[x.length],
                groups,
                WeightedDraws.Design.PARTICLES,
                WeightedDraws.Evidence.of(0, 0),
                v -> false,
                List.of(),
                RunRecord.NONE));
    }

    @Test
    void estimatesFollowTheWeightsAndIgnoreZeroOnes() {
        double[] logWeights =
                DoubleStream.of(1, 0, 2, 1).map(w -> Math.log(w) - 800).toArray();
        WeightedDraws draws = WeightedDraws.of(List.of("x"), new double[][] {{4, Double.NaN, 2, 0}}, logWeights);
        VariableSummary x = draws.summary().get("x");
        assertThat(new double[] {x.mean(), x.sd(), x.mcseMean(), draws.kishEss(), draws.logEvidence()})
                .containsExactly(new double[] {2, Math.sqrt(2), Math.sqrt(2.0 / 3), 8.0 / 3, -800}, within(1e-12));
        assertThat(x.quantiles(0, 0.2, 0.3, 0.7, 0.8, 1)).containsExactly(0, 0, 2, 2, 4, 4);
        assertThat(draws.resample(8).values("x")).containsExactlyInAnyOrder(4, 4, 2, 2, 2, 2, 0, 0);
        assertThat(draws.resample(8000).summary().get("x").essBulk()).isEqualTo(x.essBulk());
        assertThat(draws.summary().converged()).isFalse();
        assertThatThrownBy(() -> draws.values("y")).hasMessageContaining("the variables are x");
    }

    @Test
    void copiesWithinAGroupAddNoPrecision() {
        int[] groups = IntStream.range(0, 5000).map(i -> i / 100).toArray();
        Summary copies = particles(Arrays.stream(groups).mapToDouble(Math::sin).toArray(), groups)
                .summary();
        assertThat(copies.get("x").essBulk()).isCloseTo(49, within(1e-9));
        assertThat(copies.toString()).contains("NOT CONVERGED", "below 100 for x");
        assertThat(particles(new double[5000], groups).summary().toString()).contains("copies of one draw");
    }
}
