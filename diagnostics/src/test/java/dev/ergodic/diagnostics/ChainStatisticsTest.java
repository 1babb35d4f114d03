package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChainStatisticsTest {
    private final Random random = new Random(1);

    @Test
    void anOddLengthLeavesOutTheMiddleDraw() {
        double[][] even = Fixtures.chains("one_chain_shifted");
        double[][] odd = new double[4][501];
        for (int c = 0; c < 4; c++) {
            System.arraycopy(even[c], 0, odd[c], 0, 250);
            System.arraycopy(even[c], 250, odd[c], 251, 250);
            odd[c][250] = c % 2 == 0 ? -40 : 60;
        }
        assertThat(Ess.bulk(odd)).isEqualTo(Ess.bulk(even));
        assertThat(Rhat.of(odd)).isEqualTo(Rhat.of(even));
        assertThat(Ess.mean(odd)).isCloseTo(Ess.mean(even), withinPercentage(1e-9));
        // The middle draws still count in the estimates.
        assertThat(ChainAnalysis.of(odd).quantile(1)).isEqualTo(60);
        assertThat(ChainAnalysis.of(odd).mean())
                .isCloseTo((2000 * ChainAnalysis.of(even).mean() + 40) / 2004, within(1e-12));
    }

    @Test
    void antitheticChainsExceedTheirDrawsUpToTheCap() {
        // The estimate's sd is about 5% for each run, so 10% is over eight sds of the mean of twenty.
        double ess = DoubleStream.generate(() -> Ess.mean(Fixtures.autoregressive(random, 4, 2500, -0.3)))
                .limit(20)
                .average()
                .orElseThrow();
        assertThat(ess).isCloseTo(18_571, withinPercentage(10));
        assertThat(Ess.mean(Fixtures.autoregressive(random, 4, 2500, -0.95))).isEqualTo(40_000);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-300, 1e-20, 1e20, 1e300})
    void unitsDoNotMatter(double unit) {
        double[][] chains = Fixtures.chains("ar_0.5");
        double[][] scaled = Fixtures.map(chains, x -> unit * (x + 1e6));
        assertThat(Ess.bulk(scaled)).isCloseTo(Ess.bulk(chains), withinPercentage(1e-4));
        assertThat(Ess.tail(scaled)).isCloseTo(Ess.tail(chains), withinPercentage(1e-4));
        assertThat(Ess.unsplit(scaled)).isCloseTo(Ess.unsplit(chains), withinPercentage(1e-4));
        assertThat(Rhat.of(scaled)).isCloseTo(Rhat.of(chains), within(1e-4));
        assertThat(Mcse.mean(scaled) / unit).isCloseTo(Mcse.mean(chains), withinPercentage(1e-4));
        assertThat(Mcse.sd(scaled) / unit).isCloseTo(Mcse.sd(chains), withinPercentage(1e-4));
    }

    @Test
    void anIndicatorHasATailEss() {
        double[][] indicator = Fixtures.map(Fixtures.chains("iid"), x -> x > 0 ? 1 : 0);
        assertThat(Ess.tail(indicator)).isCloseTo(Ess.mean(indicator), withinPercentage(1e-9));
        assertThat(Rhat.of(new double[] {0, 1, 0, 1, 1, 0, 1, 0})).isFinite();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 100, 1024, 1025, 40_000})
    void autocorrelationMatchesDirectSumsAndStartsNoThread(int length) {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        double[] x = Fixtures.autoregressive(random, 1, length, 0.99)[0];
        double mean = Arrays.stream(x).average().orElseThrow();
        IntToDoubleFunction products = lag -> IntStream.range(lag, length)
                .mapToDouble(i -> (x[i] - mean) * (x[i - lag] - mean))
                .sum();
        double[] correlations = Autocorrelation.of(x);
        for (int lag : new int[] {0, 1, length / 3, length / 2, length - 1}) {
            assertThat(correlations[lag])
                    .isCloseTo(products.applyAsDouble(lag) / products.applyAsDouble(0), within(1e-12));
        }
        assertThat(Autocorrelation.of(x, 1)).containsExactly(1, correlations[1]);
        assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(before);
    }

    @Test
    void sortingAgreesWithTheJdk() {
        for (int length = 0; length < 200; length++) {
            double[] x = random.longs(length)
                    .mapToDouble(Double::longBitsToDouble)
                    .map(v -> Double.isNaN(v) || random.nextInt(4) == 0 ? random.nextInt(3) - 1 : v)
                    .toArray();
            assertThat(Arrays.stream(new SortOrder(length).of(x))
                            .mapToDouble(i -> x[i])
                            .toArray())
                    .isEqualTo(Arrays.stream(x).sorted().toArray());
        }
    }

    @Test
    void sortingIsExactAndStableWhereValuesShareTheirLeadingBits() {
        for (int trial = 0; trial < 200; trial++) {
            double[] centres = random.doubles(1 + random.nextInt(6), -1e3, 1e3).toArray();
            long spread = 1L << random.nextInt(45);
            double[] x = random.ints(random.nextInt(1000), 0, centres.length)
                    .mapToDouble(k -> centres[k] + Math.ulp(centres[k]) * random.nextLong(spread))
                    .toArray();
            assertThat(new SortOrder(x.length).of(x))
                    .isEqualTo(IntStream.range(0, x.length)
                            .boxed()
                            .sorted(Comparator.comparingDouble(i -> x[i]))
                            .mapToInt(i -> i)
                            .toArray());
        }
    }

    @Test
    void whatTheDrawsCannotSupportIsNaN() {
        for (int length = 0; length < 70; length++) {
            double[][] chains = Fixtures.autoregressive(random, 1 + length % 3, length, 0.999);
            assertThat(Ess.bulk(chains) > 0).isEqualTo(length >= 6);
            assertThat(Mcse.sd(chains) > 0).isEqualTo(length >= 6);
            assertThat(Ess.unsplit(chains) > 0).isEqualTo(length >= 3);
            assertThat(Rhat.of(chains) > 0).isEqualTo(length >= 4);
        }
        for (double bad : new double[] {Double.NaN, Double.POSITIVE_INFINITY}) {
            double[][] x = Fixtures.chains("iid");
            x[2][7] = bad;
            assertThat(List.of(
                            Ess.bulk(x),
                            Ess.tail(x),
                            Ess.mean(x),
                            Ess.unsplit(x),
                            Rhat.of(x),
                            Mcse.sd(x),
                            Bfmi.of(x[2])))
                    .allMatch(value -> value.isNaN());
        }
    }

    @Test
    void badShapesAreNamed() {
        assertThatThrownBy(() -> Ess.bulk(new double[10], new double[9])).hasMessageContaining("chain 1 has 9");
        assertThatThrownBy(() -> Rhat.of(new double[0][])).hasMessageContaining("at least one chain");
        assertThatThrownBy(() -> Mcse.quantile(new double[1][10], 95)).hasMessageContaining("95");
        assertThatThrownBy(() -> ChainAnalysis.of(new double[2][10]).load(new double[3][10]))
                .hasMessageContaining("got 3");
    }

    @Test
    void acceptanceAndBfmiFollowTheirDefinitions() {
        assertThat(AcceptanceRate.of(new double[] {1, 1, 2}, new double[] {5, 6, 7}))
                .isEqualTo(0.75);
        assertThat(Bfmi.of(new double[] {1, 3, 2, 6})).isCloseTo(21.0 / 14, within(1e-14));
    }

    @Test
    void theFoldedEssIsTheBulkEssOfTheDistancesFromTheMedian() {
        double[][] chains = Fixtures.map(Fixtures.chains("ar_0.5"), x -> x + 3);
        ChainAnalysis analysis = ChainAnalysis.of(chains);
        double median = analysis.quantile(0.5);
        assertThat(analysis.essFolded())
                .isCloseTo(Ess.bulk(Fixtures.map(chains, x -> Math.abs(x - median))), withinPercentage(1e-9));
    }

    @Test
    void theVarianceIsAboutTheGivenCentre() {
        assertThat(Moments.variance(new double[] {9, 1, 2, 6}, 1, 3, 2)).isEqualTo(8.5);
    }

    @Test
    void theChanceBoundOfRhatIsAChiSquaredQuantileOfTheHalfChains() {
        // A chi-squared variable with 7 degrees of freedom exceeds 20.278 with probability 0.005.
        assertThat(Rhat.chanceBound(4, 440, 0.01)).isCloseTo(Math.sqrt(1 + 8.0 / 440 * 20.278 / 7), within(1e-6));
    }

    @Test
    void theTailEssIsThatOfTheWorseTail() {
        double[][] chains = Fixtures.chains("ar_0.5");
        assertThat(Math.min(Ess.quantile(chains, 0.05), Ess.quantile(chains, 0.95)))
                .isEqualTo(Ess.tail(chains));
    }
}
