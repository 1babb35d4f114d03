package dev.ergodic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.chain.ChainSampler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StanCsvTest {
    /** Written by CmdStan 2.39 from shapes.stan, in which m[i, j] is near 10 i + j. */
    private static final Path CMDSTAN = Path.of("src/test/resources/cmdstan");

    @TempDir
    Path folder;

    private static Chains fixture(String... names) throws IOException {
        return StanCsv.read(
                Arrays.stream(names).map(name -> CMDSTAN.resolve(name + ".csv")).toList());
    }

    private static String header(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .filter(line -> !line.startsWith("#"))
                .findFirst()
                .orElseThrow();
    }

    private static void assertSameDraws(Chains actual, Chains expected) {
        assertThat(actual.names()).isEqualTo(expected.names());
        for (String name : expected.names()) {
            // Arrays.equals compares bits, so it tells -0.0 from 0 and finds NaN equal to itself.
            assertThat(Arrays.deepEquals(actual.values(name), expected.values(name)))
                    .as(name)
                    .isTrue();
        }
        for (Statistic statistic : Statistic.values()) {
            assertThat(Arrays.deepEquals(
                            actual.statistic(statistic).orElse(null),
                            expected.statistic(statistic).orElse(null)))
                    .as(statistic.name())
                    .isTrue();
        }
    }

    @Test
    void readsCmdStanWithIndicesFromZeroAndRowsFirst() throws IOException {
        Chains fit = fixture("shapes_1", "shapes_2");
        assertThat(fit.names())
                .containsExactly("mu", "v[0]", "v[1]", "m[0,0]", "m[0,1]", "m[0,2]", "m[1,0]", "m[1,1]", "m[1,2]");
        assertThat(fit.drawCount()).isEqualTo(20);
        assertThat(fit.summary().get("m[0,2]").mean()).isCloseTo(13, within(0.1));
        assertThat(fit.summary().get("m[1,0]").mean()).isCloseTo(21, within(0.1));
        assertThat(fit.statistic(Statistic.ENERGY)).isPresent();
        assertThat(fit.summary().verdict()).doesNotContain("cut off");

        List<Path> files = StanCsv.write(fit, folder.resolve("again.csv"));
        assertThat(header(files.getFirst())).isEqualTo(header(CMDSTAN.resolve("shapes_1.csv")));
        assertSameDraws(StanCsv.read(files), fit);
        assertThat(StanCsv.read(files).warmupIterations()).isEqualTo(200);
    }

    @Test
    void paddingHidesNoVariableAndNoDivergence() throws IOException {
        String padded = Files.readString(CMDSTAN.resolve("shapes_1.csv"))
                .replace(",", " , ")
                .replace("\n", "\n \n");
        assertSameDraws(StanCsv.read(Files.writeString(folder.resolve("padded.csv"), padded)), fixture("shapes_1"));
    }

    @Test
    void leavesOutSavedWarmup() throws IOException {
        assertSameDraws(fixture("saved_warmup"), fixture("dropped_warmup"));
        assertThat(fixture("no_adaptation").drawCount()).isEqualTo(5);
        assertThat(fixture("fixed_param").drawCount()).isEqualTo(5);
    }

    @Test
    void aFileCutOffMidLineGivesItsWholeLinesAndAWarning() throws IOException {
        Chains fit = fixture("shapes_1", "cut_off");
        long wholeLines = Files.readAllLines(CMDSTAN.resolve("cut_off.csv")).stream()
                        .filter(line -> line.startsWith("-"))
                        .count()
                - 1;
        assertThat(fit.drawCount()).isEqualTo(wholeLines);
        assertThat(fit.summary().verdict()).contains("cut_off.csv is cut off", "differ in length");
    }

    @Test
    void noCutGivesAWrongDraw() throws IOException {
        byte[] bytes = Files.readAllBytes(CMDSTAN.resolve("saved_warmup.csv"));
        double[] whole = fixture("saved_warmup").pooled("m[1,2]");
        Set<Integer> counts = new HashSet<>();
        for (int length = 0; length <= bytes.length; length += length < bytes.length - 1200 ? 97 : 3) {
            Path file = Files.write(folder.resolve("cut.csv"), Arrays.copyOf(bytes, length));
            try {
                double[] read = StanCsv.read(file).pooled("m[1,2]");
                assertThat(whole).startsWith(read);
                counts.add(read.length);
            } catch (FileFormatException _) {
                counts.add(0);
            }
        }
        assertThat(counts).containsExactlyInAnyOrder(0, 1, 2, 3);
    }

    @Test
    void refusesWithTheCause() throws IOException {
        assertThatThrownBy(() -> fixture("optimize")).hasMessageContaining("not of sampling");
        assertThatThrownBy(() -> fixture("shapes_1", "fixed_param")).hasMessageContaining("columns differ");
        Map<String, String> causes = Map.of(
                "a,b\n1,2\n",
                "not Stan CSV",
                "lp__,a\n1,\n",
                "line 2, column \"a\"",
                "lp__,a\n1\n2,3\n",
                "line 2 has 1 cells",
                "lp__,a\n1,2\n#DIV/0!,3\n4,5\n",
                "line 3 starts with a spreadsheet's error",
                "",
                "no draws");
        for (Map.Entry<String, String> cause : causes.entrySet()) {
            Path file = Files.writeString(folder.resolve("bad.csv"), cause.getKey());
            assertThatThrownBy(() -> StanCsv.read(file))
                    .isInstanceOf(FileFormatException.class)
                    .hasMessageContaining(cause.getValue());
        }
    }

    @Test
    void doublesRoundTripExactlyInAnyLocale() throws IOException {
        double[] values = DoubleStream.concat(
                        DoubleStream.of(
                                0.25,
                                1.0 / 3,
                                3e9 + 0.1,
                                -0.0,
                                0,
                                7,
                                Double.MIN_VALUE,
                                Double.MAX_VALUE,
                                Double.NaN,
                                1 / 0.0,
                                -1 / 0.0),
                        new Random(1).longs(5000).mapToDouble(Double::longBitsToDouble))
                .toArray();
        Chains fit = Chains.of(List.of("I[0]"), new double[][][] {{values}});
        Locale before = Locale.getDefault();
        Set<String> written = new HashSet<>();
        try {
            for (String locale : List.of("en-US", "de-DE", "en-SE", "tr-TR", "ar-EG")) {
                Locale.setDefault(Locale.forLanguageTag(locale));
                List<Path> files = StanCsv.write(fit, folder.resolve("fit.csv"));
                assertSameDraws(StanCsv.read(files), fit);
                TidyCsv.write(fit, folder.resolve("tidy.csv"));
                written.add(Files.readString(files.getFirst())
                        + Files.readString(folder.resolve("tidy.csv"))
                        + HtmlReport.of(MadeUpChains.named("I"), ""));
            }
        } finally {
            Locale.setDefault(before);
        }
        assertThat(written).hasSize(1);
    }

    @Test
    void anyNameRoundTripsAndStaysText() throws IOException {
        List<String> names = new ArrayList<>(List.of(
                "=1+1", "-a", "@b", "a,b", "a;=c", "x.1", "lp__", "#c", "σ²", "a\nb", "\"q\"", "5", "%41", "part[3]",
                "😀", "w[01]"));
        Random random = new Random(1);
        String alphabet = "a1_.,[]%:= \t\"'é-";
        for (int i = 0; i < 300; i++) {
            names.add(random.ints(1 + random.nextInt(6), 0, alphabet.length())
                    .mapToObj(c -> alphabet.substring(c, c + 1))
                    .collect(Collectors.joining()));
        }
        List<String> distinct = names.stream().distinct().toList();
        Chains fit = Chains.of(distinct, MadeUpChains.noise(distinct.size(), 1, 2));
        List<Path> files = StanCsv.write(fit, folder.resolve("fit.csv"));
        assertThat(StanCsv.read(files).names()).containsExactlyInAnyOrderElementsOf(distinct);
        assertThat(header(files.getFirst()).split("[,;\t]"))
                .hasSize(7 + distinct.size())
                .allMatch(cell -> cell.matches("[\\p{L}%].*"));
    }

    @Test
    void aStillVariableOfCmdStanPassesForAConstantUnlessAllAreStill() throws IOException {
        double[][][] values = MadeUpChains.noise(2, 4, 2000);
        values[1] = new double[4][2000];
        assertThat(readAsCmdStans(values).summary().problems()).isEmpty();
        values[0] = values[1];
        assertThat(readAsCmdStans(values).summary().converged()).isFalse();
    }

    private Chains readAsCmdStans(double[][][] values) throws IOException {
        List<Path> files = StanCsv.write(Chains.of(List.of("a", "zero"), values), folder.resolve("fit.csv"));
        for (Path file : files) {
            Files.writeString(file, Files.readString(file).replace("model = ergodic", "model = zero_model"));
        }
        return StanCsv.read(files);
    }

    @Test
    void readsMoreColumnsThanASpreadsheetHas() throws IOException {
        List<String> names =
                IntStream.range(0, 20_000).mapToObj(i -> "x[" + i + "]").toList();
        Chains fit = Chains.of(names, MadeUpChains.noise(names.size(), 1, 2));
        assertThat(StanCsv.read(StanCsv.write(fit, folder.resolve("wide"))).names())
                .isEqualTo(names);
    }

    @Test
    void streamsTheDrawsOfARun() throws IOException {
        ChainSampler<LogDensity> walk =
                (density, tuning) -> (point, random, stats) -> point.moveTo(new double[] {random.nextDouble()});
        Plan<Chains> plan = Sampling.shared(LogDensity.of(1, x -> -x[0] * x[0]))
                .using(walk)
                .chains(2)
                .warmup(0)
                .draws(50)
                .seed(5);

        Chains fit = plan.sink(StanCsv.sink(folder.resolve("run.csv"))).run();
        Chains read = StanCsv.read(folder.resolve("run_1.csv"), folder.resolve("run_2.csv"));

        assertSameDraws(read, fit);
        // What CmdStanPy insists on.
        assertThat(Files.readString(folder.resolve("run_1.csv")))
                .contains("num_samples = 50 ", "num_warmup = 1\n", "# Step size = ");
        assertThat(read.seed()).isEqualTo(5);
        assertThat(folder.resolve("run_2.csv"))
                .hasSameBinaryContentAs(
                        StanCsv.write(fit, folder.resolve("whole.csv")).get(1));
    }

    @Test
    void aRunThatFellShortOfItsEssKeepsItsVerdict() throws IOException {
        ChainSampler<LogDensity> walk =
                (density, tuning) -> (point, random, stats) -> point.moveTo(new double[] {random.nextDouble()});
        Chains fit = Sampling.shared(LogDensity.of(1, _ -> 0))
                .using(walk)
                .warmup(0)
                .chains(1)
                .untilEss(100_000, 500)
                .sink(StanCsv.sink(folder.resolve("run.csv")))
                .seed(5)
                .run();
        assertThat(fit.stopReason()).isEqualTo(StopReason.DRAW_CEILING);

        Chains read = StanCsv.read(StanCsv.write(fit, folder.resolve("fit.csv")));
        assertThat(read.summary().verdict()).isEqualTo(fit.summary().verdict()).contains("an ESS of 100000");
        assertThat(StanCsv.read(folder.resolve("run_1.csv")).summary().verdict())
                .isEqualTo(fit.summary().verdict());
        Chains again = StanCsv.read(StanCsv.write(read, folder.resolve("again.csv")));
        assertThat(again.summary().verdict()).isEqualTo(fit.summary().verdict());
    }

    @Test
    void tidyCsvCountsFromOneWithColumnsFirst() throws IOException {
        double[][][] values = {{{1}, {5}}, {{2}, {6}}, {{3}, {7}}, {{4}, {8}}, {{0.5}, {Double.NaN}}};
        Chains fit = Chains.of(
                List.of("m[0,0]", "m[0,1]", "m[1,0]", "m[1,1]", "=f"),
                values,
                Map.of(Statistic.DIVERGENT, new double[][] {{0}, {1}}));
        TidyCsv.write(fit, folder.resolve("draws.csv"));
        assertThat(folder.resolve("draws.csv")).hasContent("""
                .chain,.iteration,.draw,"m[1,1]","m[2,1]","m[1,2]","m[2,2]",%3Df,divergent__
                1,1,1,1,3,2,4,0.5,0
                2,1,2,5,7,6,8,NaN,1
                """);
    }
}
