package dev.ergodic.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands on a posteriordb that holds only eight schools. Right data fails with probability about 1e-4. */
class BenchmarksCommandTest {
    private static final String RIGHT = "[28, 8, -3, 7, -1, 1, 18, 12]";
    private static final String WRONG = "[28, 28, 23, 27, 21, 21, 18, 22]";

    @TempDir
    Path folder;

    private final StringWriter output = new StringWriter();

    private void writeEightSchools(String effects) throws IOException {
        Path file = Files.createDirectories(folder.resolve("data/data")).resolve("eight_schools.json.zip");
        try (FileSystem zip = FileSystems.newFileSystem(file, Map.of("create", "true"))) {
            Files.writeString(
                    zip.getPath("eight_schools.json"),
                    "{\"J\": 8, \"y\": " + effects + ", \"sigma\": [15, 10, 16, 11, 9, 11, 10, 18]}");
        }
    }

    private int run(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        String[] all = Stream.concat(Arrays.stream(arguments), Stream.of("--posteriordb", folder.toString()))
                .toArray(String[]::new);
        return BenchmarksCommand.commandLine().setOut(writer).setErr(writer).execute(all);
    }

    @Test
    void theRightPosteriorPasses() throws IOException {
        writeEightSchools(RIGHT);
        assertThat(run("accuracy", "eight_schools")).as(output::toString).isZero();
        assertThat(output.toString().strip()).endsWith("1 of 1 pass");
    }

    @Test
    void anotherPosteriorFails() throws IOException {
        writeEightSchools(WRONG);
        assertThat(run("accuracy", "eight_schools")).isOne();
        assertThat(output.toString().strip())
                .contains("FAIL", "the mean of theta[1]")
                .endsWith("0 of 1 pass");
    }

    @Test
    void wrongMeansScoreNothing() throws IOException {
        writeEightSchools(WRONG);
        assertThat(run("speed", "eight_schools", "--seeds", "1")).isZero();
        assertThat(output.toString()).contains("wrong means in 1", "geometric means: 0 ESS per second");
    }

    @Test
    void mistakesAreNamed() throws IOException {
        writeEightSchools(RIGHT);
        assertThat(run("accuracy", "nine_schools")).isEqualTo(2);
        assertThat(run("speed", "eight_schools", "--seeds", "0")).isEqualTo(2);
        assertThat(run("accuracy", "kidiq")).isOne();
        assertThat(run("peers", "eight_schools", "--installed", folder.toString()))
                .isOne();
        assertThat(output.toString())
                .contains(
                        "no posterior is called nine_schools",
                        "--seeds must be at least 1",
                        "kidiq.json.zip",
                        "install-peers.sh");
    }
}
