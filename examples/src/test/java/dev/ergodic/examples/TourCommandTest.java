package dev.ergodic.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TourCommandTest {
    private final StringWriter output = new StringWriter();

    private int tour(String chapter, String seed, Path folder) {
        PrintWriter writer = new PrintWriter(output);
        return ExamplesCommand.commandLine()
                .setOut(writer)
                .setErr(writer)
                .execute("tour", "--chapter", chapter, "--seed", seed, "--out", folder.toString());
    }

    @Test
    void aSeedFixesAChapterWhateverElseIsRun(@TempDir Path folder) throws IOException {
        assertThat(tour("2", "5", folder.resolve("alone"))).isZero();
        assertThat(tour("shell,2", "5", folder.resolve("both"))).isZero();
        assertThat(tour("2", "6", folder.resolve("other"))).isZero();
        assertThat(Files.readString(folder.resolve("alone/rejection.csv")))
                .isEqualTo(Files.readString(folder.resolve("both/rejection.csv")))
                .isNotEqualTo(Files.readString(folder.resolve("other/rejection.csv")));
        assertThat(output.toString()).contains("[2/2] 2. Rejection", "index.html");
    }

    @Test
    void namesTheCauseOfAFailure(@TempDir Path folder) throws IOException {
        assertThat(tour("11", "1", folder)).isEqualTo(2);
        assertThat(tour("2", "1", Files.createFile(folder.resolve("file")))).isEqualTo(2);
        assertThat(output.toString())
                .contains("There is no chapter 11", "Cannot write to the folder")
                .doesNotContain("\tat ");
    }
}
