package dev.ergodic.benchmarks.peers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Prints comparisons as Markdown tables. */
public final class ComparisonTables {
    private record Column(String title, Function<PeerComparison, String> cell, String footer) {}

    private final List<PeerComparison> rows;

    private ComparisonTables(List<PeerComparison> rows) {
        this.rows = rows;
    }

    /** The tables of warm speed, of gradients and of cold runs. */
    public static String markdown(List<PeerComparison> rows) {
        return warmMarkdown(rows) + "\n" + new ComparisonTables(rows).cold();
    }

    /** The tables of warm speed and of gradients. */
    public static String warmMarkdown(List<PeerComparison> rows) {
        ComparisonTables tables = new ComparisonTables(rows);
        return tables.warm() + "\n" + tables.gradients();
    }

    private String warm() {
        List<Column> columns = new ArrayList<>(List.of(
                scores("Ergodic", row -> row.ours, FitScore::essPerSecond),
                scores("CmdStan", row -> row.stan.scores(), FitScore::essPerSecond),
                new Column("its metric", row -> row.stan.metric().toString(), ""),
                ratio("times CmdStan", PeerComparison::speedOverStan)));
        if (rows.stream().anyMatch(row -> !row.numPyro.all().isEmpty())) {
            columns.add(scores("NumPyro", row -> row.numPyro, FitScore::essPerSecond));
            columns.add(ratio("times the faster peer", PeerComparison::speedOverBestPeer));
        }
        return table("Warm: smallest ESS per second (divergences of each seed)", columns);
    }

    private String gradients() {
        return table(
                "Smallest ESS per 1000 gradients (divergences of each seed), and microseconds per gradient",
                List.of(
                        scores("Ergodic", row -> row.ours, FitScore::essPerThousandGradients),
                        scores("CmdStan", row -> row.stan.scores(), FitScore::essPerThousandGradients),
                        ratio("times CmdStan", PeerComparison::economyOverStan),
                        figure("Ergodic, microseconds", row -> row.ours.median(FitScore::microsPerGradient)),
                        figure("CmdStan, microseconds", row -> row.stan.scores().median(FitScore::microsPerGradient))));
    }

    private String cold() {
        return table(
                "Cold: seconds from launch to summary",
                List.of(
                        figure("Ergodic", row -> row.ourColdSeconds),
                        figure("CmdStan, already compiled", row -> row.stan.coldSeconds()),
                        ratio("times faster", row -> row.stan.coldSeconds() / row.ourColdSeconds),
                        figure("CmdStan with compilation", row -> row.stan.coldSeconds() + row.stan.compileSeconds()),
                        ratio(
                                "times faster",
                                row -> (row.stan.coldSeconds() + row.stan.compileSeconds()) / row.ourColdSeconds)));
    }

    private static Column scores(
            String title, Function<PeerComparison, FitScores> side, ToDoubleFunction<FitScore> figure) {
        return new Column(
                title,
                side.andThen(scores -> TableFigures.text(scores.median(figure)) + " (" + scores.remarks() + ")"),
                "");
    }

    private static Column figure(String title, ToDoubleFunction<PeerComparison> figure) {
        return new Column(title, row -> TableFigures.text(figure.applyAsDouble(row)), "");
    }

    private Column ratio(String title, ToDoubleFunction<PeerComparison> ratio) {
        return new Column(
                title,
                figure(title, ratio).cell(),
                TableFigures.text(TableFigures.geometricMean(rows.stream().mapToDouble(ratio))));
    }

    private String table(String caption, List<Column> columns) {
        StringBuilder table = new StringBuilder("**" + caption + "**\n\n");
        table.append(line("posterior", columns, Column::title)).append(line("---", columns, column -> "--:"));
        for (PeerComparison row : rows) {
            table.append(line(row.name, columns, column -> column.cell().apply(row)));
        }
        return table.append(line("geometric mean", columns, Column::footer)).toString();
    }

    private static String line(String first, List<Column> columns, Function<Column, String> cell) {
        return columns.stream().map(cell).collect(Collectors.joining(" | ", "| " + first + " | ", " |\n"));
    }
}
