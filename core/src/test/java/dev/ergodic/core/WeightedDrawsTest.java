package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.diagnostics.Psis;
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
                _ -> false,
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

    @Test
    void anExpectationSeesWholeDrawsAndNoneOfWeightZero() {
        double[] logWeights = DoubleStream.of(1, 0, 2, 1).map(Math::log).toArray();
        WeightedDraws draws =
                WeightedDraws.of(List.of("x", "y"), new double[][] {{2, 9, 1, 0}, {2, 9, 2, 5}}, logWeights);
        Expectation product = draws.expectation(draw -> {
            assertThat(draw[0]).isLessThan(9);
            return draw[0] * draw[1];
        });
        assertThat(new double[] {product.value(), product.standardError(), draws.logEvidenceError()})
                .containsExactly(new double[] {2, Math.sqrt(2.0 / 3), Math.sqrt(1.0 / 6)}, within(1e-12));
    }

    @Test
    void smoothingKeepsTheEvidenceAndTheWarningOfTheRawWeights() {
        // The quantiles of a Pareto law with k = 1.
        double[] logWeights = IntStream.range(0, 4000)
                .mapToDouble(i -> -Math.log((i + 0.5) / 4000))
                .toArray();
        WeightedDraws raw = WeightedDraws.of(List.of("x"), new double[][] {logWeights}, logWeights);
        WeightedDraws smoothed = raw.smoothed();
        assertThat(raw.paretoK()).isCloseTo(1, within(0.05)).isEqualTo(smoothed.paretoK());
        assertThat(smoothed.logWeights()).isEqualTo(Psis.of(logWeights).logWeights());
        assertThat(smoothed.logEvidence()).isEqualTo(raw.logEvidence());
        assertThat(smoothed.summary().toString()).contains("Pareto k is");
        assertThatThrownBy(smoothed::smoothed).hasMessageContaining("only raw");
    }

    @Test
    void anybodysDrawsThatNeverVaryDoNotPass() {
        assertThat(WeightedDraws.of(List.of("x"), new double[1][500], new double[500])
                        .summary()
                        .toString())
                .contains("copies of one draw");
    }

    @Test
    void namesAndShapesThatDoNotMatchAreRefused() {
        double[] logWeights = new double[3];
        assertThatThrownBy(() -> WeightedDraws.of(List.of("x", "y"), new double[1][3], logWeights))
                .hasMessageContaining("2 names for 1");
        assertThatThrownBy(() -> WeightedDraws.of(List.of("x", "x"), new double[2][3], logWeights))
                .hasMessageContaining("used twice");
        assertThatThrownBy(() -> WeightedDraws.of(List.of("x"), new double[1][4], logWeights))
                .hasMessageContaining("4 draws for 3");
    }
}
