package dev.ergodic.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** If Monte Carlo errors are normal, a right sampler fails a posterior with probability below 1e-3. */
@Tag("slow")
@EnabledIfEnvironmentVariable(named = "POSTERIORDB", matches = ".+")
class PosteriorAccuracyTest {
    static List<Posterior> posteriors() {
        return Posterior.ALL;
    }

    @ParameterizedTest
    @MethodSource("posteriors")
    void defaultsMatchTheReference(Posterior posterior) throws IOException {
        PosteriorDb database = new PosteriorDb(Path.of(System.getenv("POSTERIORDB")));
        assertThat(AccuracyRun.of(posterior, database, 1).check().failures()).isEmpty();
    }
}
