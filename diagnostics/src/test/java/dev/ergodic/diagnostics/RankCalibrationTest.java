package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankCalibrationTest {
    private static RankCalibration evenRanksBentBy(IntUnaryOperator bend) {
        return RankCalibration.of(
                IntStream.range(0, 400).map(i -> i % 100).map(bend).toArray());
    }

    @Test
    void evenRanksPassAndEachFaultIsNamed() {
        assertThat(evenRanksBentBy(rank -> rank).pValue()).isEqualTo(1);
        assertThat(evenRanksBentBy(rank -> rank / 2).symptom()).isEqualTo("too high");
        assertThat(evenRanksBentBy(rank -> 50 + rank / 2).symptom()).isEqualTo("too low");
        assertThat(evenRanksBentBy(rank -> 25 + rank / 2).symptom()).isEqualTo("too wide");
        assertThat(evenRanksBentBy(rank -> rank < 50 ? 0 : 99).symptom()).isEqualTo("too narrow");
    }

    @Test
    void thePValueIsTheSmallestOfTwentyEightTwoSidedTestsTimesTheirNumber() {
        // All four in the lowest twentieth; then all six in the two tails of a twentieth each.
        assertThat(RankCalibration.of(new int[] {0, 4, 4, 4}).pValue())
                .isCloseTo(28 * 2 * Math.pow(0.05, 4), withinPercentage(1e-9));
        assertThat(RankCalibration.of(new int[] {0, 4, 4, 95, 95, 99}).pValue())
                .isCloseTo(28 * 2 * Math.pow(0.1, 6), withinPercentage(1e-9));
    }
}
