package dev.ergodic.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.chart.Picture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlotsTest {
    private static final String RED = "#e0112b";

    @Test
    void savesPlotsAndAReport(@TempDir Path folder) throws IOException {
        Chains fit = MadeUpChains.hamiltonian();
        HtmlReport.write(fit, folder.resolve("report.html"));
        Plots.trace(fit, "tau").save(folder.resolve("trace.svg"));
        Plots.pairs(fit, "tau", "theta").save(folder.resolve("pairs.png"));

        assertThat(folder.resolve("trace.svg")).content(UTF_8).contains(">tau<", ">chain 3<", RED);
        assertThat(Files.readAllBytes(folder.resolve("pairs.png"))).startsWith(0x89 - 256, 'P', 'N', 'G');
        String page = Files.readString(folder.resolve("report.html"));
        assertThat(Stream.of("NOT CONVERGED", "divergence", "<table", "<svg", ">Energy<", ">Pairs<", ">Intervals<")
                        .map(page::indexOf))
                .isSorted()
                .doesNotContain(-1);
        assertThat(page).doesNotContain("<script", "src=", "url(");
    }

    @Test
    void everyPlotLabelsItsAxes() {
        Chains fit = MadeUpChains.hamiltonian();
        assertThat(Plots.rank(fit, "mu").svg()).contains("rank of mu", ">density<");
        assertThat(Plots.histogram(fit, "mu").svg()).contains(">mu<", ">density<");
        assertThat(Plots.autocorrelation(fit, "mu").svg()).contains(">lag<", "Autocorrelation of mu");
        assertThat(Plots.intervals(fit, "theta").svg())
                .contains(">theta[0]<", ">theta[1]<")
                .doesNotContain(">mu<");
        assertThat(Plots.energy(fit).svg()).contains("E-BFMI", ">energy<");
    }

    @Test
    void weightsAreAppliedAndWritten(@TempDir Path folder) throws IOException {
        double[][] values = {{1, 2, 5000, 9000}, {1, 2, 3, 4}};
        WeightedDraws draws =
                WeightedDraws.of(List.of("a", "b"), values, new double[] {0, 0, -1000, Double.NEGATIVE_INFINITY});
        assertThat(Plots.weights(draws).svg()).contains("Kish ESS 2 of 4");
        assertThat(Plots.histogram(draws, "a").svg()).contains(">2<").doesNotContain("000<");
        assertThat(Plots.pairs(draws).svg()).contains(">2<").doesNotContain("000<");
        assertThat(HtmlReport.of(draws, "")).contains(">Weights<", ">Pairs<");
        assertThat(HtmlReport.of(draws.resample(100), "")).contains(">Pairs<").doesNotContain(">Weights<");

        TidyCsv.write(draws, folder.resolve("draws.csv"));
        assertThat(Files.readAllLines(folder.resolve("draws.csv")))
                .startsWith(".chain,.iteration,.draw,a,b,.log_weight")
                .endsWith("1,4,4,9000,4,-inf");
    }

    @Test
    void divergencesAreMarkedOnlyWhereThereAreSome() {
        Picture marked = Plots.pairs(MadeUpChains.hamiltonian(), "mu", "tau");
        assertThat(marked.svg()).contains(RED, ">divergent<");
        assertThat(Plots.pairs(MadeUpChains.named("a", "b")).svg()).doesNotContain(RED);
    }

    @Test
    void ranksAreFlatForEqualChainsEvenWithTies() {
        double[] coin = {0, 1, 1, 0, 1};
        assertThat(Plots.rankDensity(coin, new double[] {0, 0, 0, 0, 1, 1, 1, 1, 1, 1}))
                .containsOnly(new double[] {1}, within(1e-12));
        double[] low = Plots.rankDensity(new double[] {1, 2}, new double[] {1, 2, 3, 4});
        assertThat(low[9]).isCloseTo(2, within(1e-12));
        assertThat(low[10]).isZero();
    }

    @Test
    void refusesWithTheCause() {
        Chains fit = MadeUpChains.named("a");
        assertThatThrownBy(() -> Plots.energy(fit)).hasMessageContaining("Hamiltonian");
        assertThatThrownBy(() -> Plots.pairs(fit)).hasMessageContaining("2 to 8");
        assertThatThrownBy(() -> Plots.intervals(fit, "b")).hasMessageContaining("no variable \"b\"");
    }

    @Test
    void namesStayTextInAReport() {
        double[][][] values = MadeUpChains.noise(2, 2, 20);
        String page = HtmlReport.of(Chains.of(List.of("<img src=x>", "\"><b id=y>{{title}}"), values), "<i>");
        assertThat(page).doesNotContain("<img", "<b id", "<i>").contains("&lt;img src", "{{title}}");
    }

    @Test
    void aReportOfTenThousandVariablesIsSmallAndStartsWithTheWorst() {
        List<String> names = IntStream.range(0, 10_000)
                .mapToObj(i -> "county_intercept[" + i + "]")
                .toList();
        double[][][] values = MadeUpChains.noise(names.size(), 4, 50);
        Arrays.setAll(values[7777][2], i -> values[7777][2][i] + 10);
        String page = HtmlReport.of(Chains.of(names, values), "");
        assertThat(page.getBytes(UTF_8).length).isLessThan(5_000_000);
        assertThat(page.substring(page.indexOf("<td>"), page.indexOf("<td>") + 40))
                .startsWith("<td>county_intercept[7777]");
        assertThat(names).filteredOn(name -> name.endsWith("999]")).allMatch(page::contains);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 5, 50})
    void aReportCopesWithFewDrawsAndBadValues(int draws) {
        double[][][] values = MadeUpChains.noise(4, 2, draws);
        Arrays.fill(values[0][0], Double.NaN);
        Arrays.fill(values[1][1], Double.POSITIVE_INFINITY);
        values[2] = new double[2][draws];
        Chains fit = Chains.of(List.of("a", "b", "c", "d"), values, Map.of(Statistic.ENERGY, values[0]));
        assertThat(HtmlReport.of(fit, "")).contains("NOT CONVERGED");
    }
}
