package dev.ergodic.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataFileTest {
    @TempDir
    Path folder;

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("data"), text.replace('/', '\n'));
    }

    @Test
    void readsTheArraysOfARegression() throws IOException {
        Path file = file("county,floor,uranium,radon/Aitkin,1,0.5,2.2/Anoka,0,0.4,2.9/Aitkin,0,0.5,1.0/");
        DataFile data = DataFile.csv(file);
        double[] radon = data.doubles("radon");
        int[] floor = data.ints("floor");
        double[][] predictors = data.columns("floor", "uranium");
        Factor county = data.factor("county");

        assertThat(radon).containsExactly(2.2, 2.9, 1.0);
        assertThat(floor).containsExactly(1, 0, 0);
        assertThat(predictors).isDeepEqualTo(new double[][] {{1, 0.5}, {0, 0.4}, {0, 0.5}});
        assertThat(county.indices()).containsExactly(0, 1, 0);
        assertThat(county.levels()).containsExactly("Aitkin", "Anoka");
        assertThat(data.factor("county", "Anoka", "Aitkin").indices()).containsExactly(1, 0, 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g,y/a,1234.5/b,-0.25",
                "g;y/a;1234,5/b;-0,25/",
                "g;y/a;1.234,5/b;−0,25/",
                "g\ty\r/a\t1234.5\r/b\t-.25\r/",
                "\uFEFF G , Y /a , 1.2345E3/ \"b\" ,-0.25",
                "Survey, 2020//g;y/a;1234,5/;/b;-0,25/;/",
                "Survey,,/,,/g,y,/a,\"1,234.5\",/b,-0.25,",
                "sep=;/g;y/a;1 234,5/b;-0,25",
                "\"\",\"g\",\"y\"/\"1\",\"a\",1234.5/\"2\",\"b\",-0.25",
                "g,y,note/a,\"1234,5\",/b,\"-0,25\",\"x;/y\"",
            })
    void aFileAsSpreadsheetsSaveItGivesTheSameData(String text) throws IOException {
        DataFile data = DataFile.csv(file(text));
        assertThat(data.doubles("y")).containsExactly(1234.5, -0.25);
        assertThat(data.factor("g").levels()).containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            g,y/a,1/b,/c,3          | line 3, column "y" is empty
            g,y/a,1//b,NA           | line 4, column "y": "NA" is not a number
            g,y/a,1/b,NaN           | "NaN" is not a number
            g,y/a,1/b,2d            | "2d" is not a number
            g,y/a,1/b,1e999         | "1e999" is not a number
            g;y/a;1,5/b;2.5         | decimal mark
            g;y/a;1.234/b;2         | could be 1.234 or 1234.0
            g,y/a,"1,234"/b,2       | could be 1234.0 or 1.234
            g,y/a,1/b,2,5/c,3       | line 3 has 3 cell(s)
            g,y/a,1/2/c,3           | line 3 has 1 cell(s)
            y/1//3                  | may be a missing value
            g,y/a,1/b,2/Total,3     | looks like a summary
            y,y/1,2                 | both named "y"
            g,x/a,1                 | no column "y"
            g,y/a,1/A,2             | only in letter case
            g,y/a,1/a.,2            | a full stop
            g,y/a,1/NA,2            | looks like a missing value
            g,y/a,1/,2              | line 3, column "g" is empty
            y,g/1,a/2,"b/3,c/4,d    | line 3
            /                       | the file is empty
            """)
    void refusesWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> {
                    DataFile data = DataFile.csv(file(text));
                    data.doubles("y");
                    data.factor("g");
                })
                .isInstanceOf(FileFormatException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void whatIsAmbiguousIsSettledByTheFileOrStated() throws IOException {
        assertThat(DataFile.csv(file("x;y/0,5;1.234")).doubles("y")).containsExactly(1234);
        assertThat(DataFile.csv(file("x,y/1,1.234")).doubles("y")).containsExactly(1.234);
        assertThat(DataFile.csv(file("y/1,5/2,25")).doubles("y")).containsExactly(1.5, 2.25);
        Path file = file("Exported;today//x;y/1;1.234");
        DataFile data =
                DataFile.csv(file, CsvDialect.defaults().decimalMark(',').headerLine(3));
        assertThat(data.doubles("y")).containsExactly(1234);
    }

    @Test
    void encodingsNeverMergeLevels() throws IOException {
        String text = "g\ty\nMüller\t1\nMöller\t2\n";
        Path file = Files.writeString(folder.resolve("data"), "\uFEFF" + text, UTF_16LE);
        assertThat(DataFile.csv(file).factor("g").levels()).containsExactly("Müller", "Möller");
        Files.writeString(file, text + "Mu\u0308ller\t3");
        assertThat(DataFile.csv(file).factor("g").indices()).containsExactly(0, 1, 0);
        Files.writeString(file, text, ISO_8859_1);
        assertThatThrownBy(() -> DataFile.csv(file).factor("g")).hasMessageContaining("UTF-8");
        assertThat(DataFile.csv(file, CsvDialect.defaults().charset(ISO_8859_1))
                        .factor("g")
                        .levelCount())
                .isEqualTo(2);
    }

    @Test
    void aHeaderAloneIsDataWithNoRows() throws IOException {
        assertThat(DataFile.csv(file("x,y/")).doubles("y")).isEmpty();
        assertThat(DataFile.csv(file("y")).names()).containsExactly("y");
        assertThat(DataFile.json(file("{\"X\": []}")).matrix("X")).isEmpty();
    }

    @Test
    void anyDoubleIsReadExactlyInAnyDialect() throws IOException {
        double[] values = new Random(1)
                .longs(2000)
                .mapToDouble(Double::longBitsToDouble)
                .filter(Double::isFinite)
                .toArray();
        String plain =
                Arrays.stream(values).mapToObj(value -> "a," + value).collect(Collectors.joining("/", "g,y/", ""));
        for (String text :
                List.of(plain, plain.replace(',', '\t'), plain.replace(',', ';').replace('.', ','))) {
            assertThat(DataFile.csv(file(text)).doubles("y")).containsExactly(values);
        }
    }

    @Test
    void readsStanJson() throws IOException {
        Path file = file("{\"N\": 2, \"X\": [[1, 2, 3], [4, 5, \"-inf\"]], \"group\": [2, 1.0], \"about\": {}}");
        DataFile data = DataFile.json(file);
        int n = data.integer("N");
        double[][] x = data.matrix("X");
        int[] group = data.indicesFromOne("group");

        assertThat(n).isEqualTo(2);
        assertThat(x).isDeepEqualTo(new double[][] {{1, 2, 3}, {4, 5, Double.NEGATIVE_INFINITY}});
        assertThat(group).containsExactly(1, 0);
        assertThat(data.shape("X")).containsExactly(2, 3);
        assertThat(data.flattened("X")).startsWith(1, 2, 3, 4);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"y": [1, null]}         | y[1] is null, not a number
            {"y": [1, NaN]}          | y[1] is NaN
            {"y": [1, "2"]}          | y[1] is the text "2"
            {"y": [1, true]}         | y[1] is true, not a number
            {"y": [1, {"a": [2]}]}   | y[1] is an object
            {"y": [1, [2]]}          | y[1] is an array of 1
            {"y": [1, 2.5]}          | not a whole number
            {"y": [1, 3000000000]}   | fits an int
            {"y": [1, 0]}            | counted from 1
            {"y": [[1], [2, 3]]}     | not rectangular
            {"y": [[1], [2]]}        | has the shape [2, 1]
            {"y": [1], "y": [2]}     | Duplicate Object property "y"
            {"y": [1]} {"y": [2]}    | more follows at line 1, column 12
            {"y": [1,                | line 1
            {"Y": [1]}               | The names are "Y"
            {"y": [1]                | end-of-input
            [{"y": 1}]               | one JSON object
            /                        | one JSON object
            """)
    void refusesJsonWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> DataFile.json(file(text)).indicesFromOne("y"))
                .isInstanceOf(FileFormatException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void jsonLevelsKeepAllTheirDigitsAndANullIsNone() throws IOException {
        DataFile data = DataFile.json(
                file("{\"id\": [9007199254740992, 9007199254740993, true, \" a\"], \"g\": [\"a\", null]}"));
        assertThat(data.factor("id").levels()).containsExactly("9007199254740992", "9007199254740993", "true", "a");
        assertThatThrownBy(() -> data.factor("g")).hasMessageEndingWith("g[1] is null, not a text");
    }

    @Test
    void noCutOfAJsonFileIsRead() {
        String text = "{\"N\": 12, \"about\": {\"by\": [\"me\"]}, \"X\": [[1.5e0, NaN], [null, \"inf\"]]}";
        for (int length = 0; length < text.length(); length++) {
            String cut = text.substring(0, length);
            assertThatThrownBy(() -> DataFile.json(file(cut)), cut).isInstanceOf(FileFormatException.class);
        }
    }

    @Test
    void refusesBeyondTheLimits() throws IOException {
        assertThatThrownBy(() -> DataFile.json(file("{\"y\":" + "[".repeat(100_000))))
                .hasMessageContaining("nesting depth");
        Path large = folder.resolve("large");
        try (RandomAccessFile sparse = new RandomAccessFile(large.toFile(), "rw")) {
            sparse.setLength(DataFile.MAX_BYTES + 1);
        }
        assertThatThrownBy(() -> DataFile.csv(large)).hasMessageContaining("100 MB");
    }
}
