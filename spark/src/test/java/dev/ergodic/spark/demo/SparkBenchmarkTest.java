package dev.ergodic.spark.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.spark.Sparks;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SparkBenchmarkTest {
    @Test
    void bothSidesFitEveryGroup() {
        assertThat(SparkBenchmark.fits(Sparks.local(), 4)).matches("4 fits: .* \\d+% of the throughput");
    }

    @Test
    @Tag("slow")
    void theOtherJobsRunOnBothSides() {
        assertThat(List.of(
                        SparkBenchmark.groups(Sparks.local(), 10),
                        SparkBenchmark.chains(Sparks.local(), 2),
                        SparkBenchmark.particles(Sparks.local(), 1000)))
                .allMatch(line -> line.matches(".* s on \\d+ threads, .* s on Spark"));
    }
}
