package dev.ergodic.core.chain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatsTest {
    @ParameterizedTest
    @CsvSource({"Infinity, 256", "2, 256", "0, 256", "-1, 95", "-3, 13", "-Infinity, 0", "NaN, 0"})
    void theMetropolisTestAcceptsItsShareOfAGridOfUniforms(double logRatio, long accepted) {
        Stats stats = new Stats();
        assertThat(LongStream.range(0, 256)
                        .filter(i -> stats.accept(logRatio, () -> i << 56))
                        .count())
                .isEqualTo(accepted);
        assertThat(stats.acceptance()).isCloseTo(accepted / 256.0, within(1.0 / 256));
    }

    @Test
    void acceptanceIsTheMeanOverAllPartsOfAStep() {
        Stats part = new Stats();
        part.reportAcceptance(0.25);
        part.reportAcceptance(0.25);
        Stats stats = new Stats();
        stats.reportAcceptance(1);
        stats.include(part);
        assertThat(stats.acceptance()).isEqualTo(0.5);
        stats.clear();
        assertThat(stats.acceptance()).isNaN();
    }
}
