package dev.ergodic.spark.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.spark.Sparks;
import org.junit.jupiter.api.Test;

class SparkBenchmarkTest {
    @Test
    void bothSidesFitEveryGroup() {
        assertThat(SparkBenchmark.fits(Sparks.local(), 4)).matches("4 fits: .* \\d+% of the throughput");
    }
}
