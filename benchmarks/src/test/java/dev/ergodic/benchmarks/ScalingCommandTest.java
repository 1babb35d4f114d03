package dev.ergodic.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScalingCommandTest {
    private final StringWriter output = new StringWriter();

    private int run(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return BenchmarksCommand.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }

    @Test
    @Tag("slow")
    void aFitInAnotherJvmFillsItsRow() {
        assertThat(run("scaling", "parameters", "--parameters", "500"))
                .as(output::toString)
                .isZero();
        assertThat(output.toString()).containsPattern("\\| 500( \\| [\\d.,]+){5}% \\|");
    }

    @Test
    void mistakesAreNamed(@TempDir Path empty) {
        assertThat(run("scaling", "rows", "--rows", "0")).isEqualTo(2);
        assertThat(run("scaling", "summary", "--installed", empty.toString())).isOne();
        assertThat(output.toString()).contains("must be at least 10", "install-peers.sh");
    }
}
