package dev.ergodic.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Summary;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class QuickStartTest {
    @Test
    void convergesOnNearlyEverySeed() {
        List<Summary> failures = LongStream.rangeClosed(1, 100)
                .mapToObj(seed -> QuickStart.fit(seed).summary())
                .filter(summary -> !summary.converged())
                .toList();
        assertThat(failures).extracting(Summary::problems).hasSizeLessThanOrEqualTo(5);
    }

    @Test
    void theCommandPrintsTheSummaryAndTheVerdict() {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
        try {
            assertThat(ExamplesCommand.commandLine().execute("quickstart")).isZero();
        } finally {
            System.setOut(console);
        }
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .contains("tau", "theta[7]", QuickStart.fit(1).summary().verdict());
    }
}
