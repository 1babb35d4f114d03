package dev.ergodic.model;

import static dev.ergodic.model.Distributions.binomial;
import static dev.ergodic.model.Distributions.poisson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.BinomialDistribution;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chi-squared tests of a million draws each. Every case has a false-alarm rate of 1e-5. */
class CountDrawsTest {
    private static final int DRAWS = 1_000_000;
    private static final int MOST_BINS = 64;
    private static final Family POISSON = poisson(1).family();
    private static final Family BINOMIAL = binomial(1, 0.5).family();

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 1, 7.3, 19.99, 20, 33.7, 400, 1e5 + 0.5})
    void poissonDrawsFollowTheirLaw(double mean) {
        PoissonDistribution law = PoissonDistribution.of(mean);
        assertLaw(k -> law.cumulativeProbability((int) k), mean, Math.sqrt(mean), POISSON, mean);
    }

    @ParameterizedTest
    @CsvSource({"1,0.3", "3,0.9", "39,0.5", "40,0.5", "61,0.37", "90,0.75", "1000,0.019", "1000,0.021", "100000,0.4"})
    void binomialDrawsFollowTheirLaw(int trials, double chance) {
        BinomialDistribution law = BinomialDistribution.of(trials, chance);
        double sd = Math.sqrt(law.getVariance());
        assertLaw(k -> law.cumulativeProbability((int) k), law.getMean(), sd, BINOMIAL, trials, chance);
    }

    @Test
    void hugeCountsFollowTheirLimits() {
        assertLaw(NormalDistribution.of(1e14, 1e7)::cumulativeProbability, 1e14, 1e7, POISSON, 1e14);
        assertLaw(NormalDistribution.of(2e13, 4e6)::cumulativeProbability, 2e13, 4e6, BINOMIAL, 1e14, 0.2);
        PoissonDistribution rare = PoissonDistribution.of(49);
        assertLaw(k -> rare.cumulativeProbability((int) k), 49, 7, BINOMIAL, 49e12, 1e-12);
    }

    @Test
    void certainCountsAreExact() {
        KeyedRandom random = new KeyedRandom(1);
        assertThat(POISSON.draw(random, 0)).isZero();
        assertThat(BINOMIAL.draw(random, 0, 0.3)).isZero();
        assertThat(BINOMIAL.draw(random, 70, 0)).isZero();
        assertThat(BINOMIAL.draw(random, 70, 1)).isEqualTo(70);
    }

    private static void assertLaw(DoubleUnaryOperator cdf, double mean, double sd, Family family, double... arguments) {
        double[] ends = new double[MOST_BINS];
        Arrays.setAll(ends, i -> Math.floor(mean + sd * (8.0 * i / MOST_BINS - 4)));
        double[] cuts = Arrays.stream(ends)
                .distinct()
                .filter(end -> Math.min(cdf.applyAsDouble(end), 1 - cdf.applyAsDouble(end)) * DRAWS > 50)
                .toArray();
        int[] counts = new int[cuts.length + 1];
        KeyedRandom random = new KeyedRandom(1);
        for (int draw = 0; draw < DRAWS; draw++) {
            int found = Arrays.binarySearch(cuts, family.draw(random, arguments));
            counts[found >= 0 ? found : -found - 1]++;
        }
        double statistic = 0;
        double below = 0;
        for (int bin = 0; bin < counts.length; bin++) {
            double upTo = bin < cuts.length ? cdf.applyAsDouble(cuts[bin]) : 1;
            double expected = DRAWS * (upTo - below);
            statistic += Math.pow(counts[bin] - expected, 2) / expected;
            below = upTo;
        }
        assertThat(ChiSquaredDistribution.of(cuts.length).survivalProbability(statistic))
                .isGreaterThan(1e-5);
    }
}
