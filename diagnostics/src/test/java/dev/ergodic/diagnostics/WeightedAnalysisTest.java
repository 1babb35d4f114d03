package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the analysis against the formulas of the delta method, written out plainly. */
class WeightedAnalysisTest {
    private static final int DRAWS = 200;
    private static final int GROUPS = 8;

    private final Random random = new Random(1);
    private final double[] x = random.doubles(DRAWS, 20, 90).toArray();
    private final double[] logWeights = random.doubles(DRAWS, -3, 0)
            .map(w -> w < -2.7 ? Double.NEGATIVE_INFINITY : w)
            .toArray();
    private final double[] weights = LogWeights.normalize(logWeights);
    private final int[] groups = IntStream.range(0, DRAWS).map(i -> i % GROUPS).toArray();

    private double meanOf(DoubleUnaryOperator f) {
        return IntStream.range(0, DRAWS)
                .mapToDouble(i -> weights[i] * f.applyAsDouble(x[i]))
                .sum();
    }

    private double errorVarianceOf(DoubleUnaryOperator f) {
        double mean = meanOf(f);
        double[] sums = new double[GROUPS];
        for (int i = 0; i < DRAWS; i++) {
            sums[groups[i]] += weights[i] * (f.applyAsDouble(x[i]) - mean);
        }
        return Arrays.stream(sums).map(sum -> sum * sum).sum() * GROUPS / (GROUPS - 1);
    }

    private double essOfShareUpTo(double limit) {
        DoubleUnaryOperator below = value -> value <= limit ? 1 : 0;
        return meanOf(below) * (1 - meanOf(below)) / errorVarianceOf(below);
    }

    @Test
    void errorsComeFromTheSpreadBetweenGroups() {
        WeightedAnalysis analysis = WeightedAnalysis.of(logWeights, groups).load(x);
        double mean = meanOf(value -> value);
        DoubleUnaryOperator square = value -> (value - mean) * (value - mean);
        double sd = Math.sqrt(meanOf(square));
        assertThat(analysis.mean()).isCloseTo(mean, within(1e-9));
        assertThat(analysis.sd()).isCloseTo(sd, within(1e-9));
        assertThat(analysis.mcseMean()).isCloseTo(Math.sqrt(errorVarianceOf(value -> value)), within(1e-9));
        assertThat(analysis.mcseSd()).isCloseTo(Math.sqrt(errorVarianceOf(square)) / (2 * sd), within(1e-9));
        assertThat(analysis.essMean()).isCloseTo(sd * sd / errorVarianceOf(value -> value), within(1e-9));
        assertThat(analysis.essKish()).isCloseTo(Ess.kish(logWeights), within(1e-9));
        assertThat(analysis.essTail())
                .isCloseTo(
                        Math.min(essOfShareUpTo(analysis.quantile(0.05)), essOfShareUpTo(analysis.quantile(0.95))),
                        within(1e-9));
    }

    @Test
    void anIndicatorHasATailEss() {
        WeightedAnalysis analysis = WeightedAnalysis.of(logWeights)
                .load(Arrays.stream(x).map(value -> value > 50 ? 1 : 0).toArray());
        assertThat(analysis.essTail()).isCloseTo(analysis.essMean(), within(1e-9));
    }

    @Test
    void aQuantileIsTheSmallestDrawWithItsShareAtOrBelowIt() {
        WeightedAnalysis analysis = WeightedAnalysis.of(new double[4]).load(new double[] {7, 5, 8, 6});
        assertThat(Arrays.stream(new double[] {0, 0.25, 0.26, 0.5, 0.76, 1}).map(analysis::quantile))
                .containsExactly(5.0, 5.0, 6.0, 6.0, 8.0, 8.0);
    }

    @Test
    void eachShrinkageOfNestedSamplingMovesWeightBetweenItsDrawAndAllLaterOnes() {
        int[] liveCounts = random.ints(DRAWS, 2, 30).toArray();
        double variance = 0;
        for (int i = 0; i < DRAWS; i++) {
            variance +=
                    Math.pow(weights[i] - Arrays.stream(weights, i + 1, DRAWS).sum() / liveCounts[i], 2);
        }
        assertThat(WeightedAnalysis.logSumError(logWeights, liveCounts)).isCloseTo(Math.sqrt(variance), within(1e-12));

        // A variable that follows the order of retirement feels that noise.
        Arrays.sort(x);
        assertThat(WeightedAnalysis.of(logWeights).nested(liveCounts).load(x).mcseMean())
                .isGreaterThan(2 * WeightedAnalysis.of(logWeights).load(x).mcseMean());
    }

    @Test
    void oneGroupGivesNoErrorAndABadGroupIsRefused() {
        assertThat(WeightedAnalysis.of(logWeights, new int[DRAWS]).load(x).mcseMean())
                .isNaN();
        assertThatThrownBy(() -> WeightedAnalysis.of(new double[2], new int[] {0, 2}))
                .hasMessageContaining("from 0 to 1");
    }
}
