package dev.ergodic.examples.tour;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TourTest {
    @Test
    void thePageAndTheCsvShowTheNumbersThatTheTestsCheck(@TempDir Path folder) throws IOException {
        String page = Files.readString(Tour.write(List.of("shell", "3"), 7, folder, _ -> {}));
        List<String> csv = Files.readAllLines(folder.resolve("importance.csv"));
        Table table = ImportanceWeights.CHAPTER.run(7).tables().getFirst();
        double[] column = table.column("ESS per draw");
        assertThat(csv.getFirst()).startsWith("dimension,ESS per draw,");
        for (int row = 0; row < column.length; row++) {
            assertThat(Double.parseDouble(csv.get(row + 1).split(",", -1)[1])).isEqualTo(column[row]);
            assertThat(page).contains("<td>" + TourPage.format(column[row]) + "</td>");
        }
        assertThat(page)
                .contains("<figure><svg", "Sampling Gallery")
                .doesNotContain("<script", "src=")
                .doesNotContainPattern("href=\"http(?!://127.0.0.1:8642/)");
    }

    @Test
    void numbersAreRoundedToFourDigits() {
        assertThat(Stream.of(-0.123456, 26_666.7, 1.234e-5, 0.1, 0.0, 40_000, Double.NaN, Double.POSITIVE_INFINITY)
                        .map(TourPage::format))
                .containsExactly("−0.1235", "26670", "1.23e−05", "0.1", "0", "40000", "", "∞");
    }
}
