package dev.ergodic.spark.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.spark.Sparks;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import scala.Console;

class SchoolsDemoTest {
    /** The mean of mu in posteriordb's reference draws, with the error of those 10,000 draws. */
    private static final double MU = 4.4105;

    private static final double MU_ERROR = 0.033;

    @Test
    void printsTheKnownPosteriorByName() {
        Dataset<Row> fits = SchoolsDemo.fit(SchoolsDemo.trials(Sparks.local(), 3));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Console.withOut(new PrintStream(printed, true, StandardCharsets.UTF_8), () -> {
            SchoolsDemo.print(fits);
            return fits;
        });
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .containsSubsequence("mu|", "tau|", "theta[7]|", "converged");
        Row mu = fits.where("district = 0")
                .select("summary.mu.mean", "summary.mu.mcseMean")
                .first();
        // Four standard errors: a false alarm once in 15,000.
        assertThat(mu.getDouble(0)).isCloseTo(MU, within(4 * Math.hypot(MU_ERROR, mu.getDouble(1))));
        fits.unpersist();
    }
}
