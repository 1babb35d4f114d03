package dev.ergodic.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Chains;
import dev.ergodic.io.StanCsv;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryCommandTest {
    private static final String CMDSTAN = "../io/src/test/resources/cmdstan/";

    private final StringWriter output = new StringWriter();

    private int run(String... arguments) {
        PrintWriter writer = new PrintWriter(output);
        return ExamplesCommand.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }

    @Test
    void summarisesAndReportsOnCmdStanOutput(@TempDir Path folder) throws IOException {
        Path report = folder.resolve("report.html");
        assertThat(run("summary", CMDSTAN + "shapes_1.csv", CMDSTAN + "shapes_2.csv", "--report", report.toString()))
                .isEqualTo(1);
        assertThat(output.toString()).contains("m[1,2]", "NOT CONVERGED: 2 chains of 20 draws");
        assertThat(Files.readString(report)).contains("m[1,2]", "<svg");
    }

    @Test
    void succeedsOnGoodDraws(@TempDir Path folder) throws IOException {
        double[][][] values = {{new Random(1).doubles(5000).toArray()}};
        Path file = StanCsv.write(Chains.of(List.of("u"), values), folder.resolve("fit.csv"))
                .getFirst();
        assertThat(run("summary", "--all", file.toString())).isZero();
    }

    @Test
    void namesTheCauseOfAFailure() {
        assertThat(run("summary", "absent.csv")).isEqualTo(2);
        assertThat(run("summary", CMDSTAN + "optimize.csv")).isEqualTo(2);
        assertThat(run("summary", "--report", "fit_1.csv", "fit_2.csv")).isEqualTo(2);
        assertThat(output.toString())
                .contains("absent.csv: there is no such file", "not of sampling", "must end in .html")
                .doesNotContain("\tat ");
    }
}
