package dev.ergodic.benchmarks.features;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToLongFunction;
import org.junit.jupiter.api.Test;

/** The clock here is moved by the tasks, so nothing is timed. */
class MeasurementTest {
    private final AtomicLong nanos = new AtomicLong();

    private String row(Growth growth, IntToLongFunction millis) throws IOException {
        Feature feature =
                new Feature("job", 10, "rows", growth, n -> () -> nanos.addAndGet(1_000_000 * millis.applyAsLong(n)));
        return FeatureTable.MARKDOWN.row(Measurement.of(feature, nanos::get));
    }

    @Test
    void growthBeyondTheJobsNeedIsMarked() throws IOException {
        assertThat(row(Growth.LINEAR, n -> (long) n * n))
                .isEqualTo("| `job` | 10 rows | 100 | 10,000 | 100 | 10 | grows too fast |");
    }

    @Test
    void declaredGrowthIsNot() throws IOException {
        assertThat(row(Growth.QUADRATIC, n -> (long) n * n)).endsWith("| 100 | 100 |  |");
    }

    @Test
    void oneSlowRunAtEitherSizeIsForgotten() throws IOException {
        AtomicInteger runs = new AtomicInteger();
        assertThat(row(Growth.LINEAR, n -> runs.getAndIncrement() < 2 ? 50L * n : 10L * n))
                .endsWith("| 100 | 1,000 | 10 | 10 |  |");
    }

    @Test
    void aJobOfOneSizeHasNoRatio() throws IOException {
        assertThat(row(Growth.NONE, _ -> 1234)).isEqualTo("| `job` |  | 1,200 |  |  |  |  |");
    }
}
