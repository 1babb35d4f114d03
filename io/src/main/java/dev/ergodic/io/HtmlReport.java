package dev.ergodic.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Result;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.internal.OutputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/**
 * One self-contained page about any result: the verdict, the variables from worst to best, and plots of the worst.
 * It has no script, makes no request and stays under 5 MB.
 */
public final class HtmlReport {
    private static final int OPEN_ROWS = 20;
    private static final int TABLE_BYTES = 2_200_000;
    private static final int MOST_PROBLEMS = 50;
    private static final String TEMPLATE = "report.mustache";

    private HtmlReport() {}

    /** Writes the report, replacing any file of this name. */
    public static void write(Result result, Path file) throws IOException {
        byte[] page = of(result, "Sampling report").getBytes(UTF_8);
        Files.write(OutputFiles.prepare(file), page);
    }

    /** Returns the report as a whole HTML document. */
    public static String of(Result result, String title) {
        Summary summary = result.summary();
        List<VariableSummary> worstFirst = summary.variables().stream()
                .sorted(Comparator.comparingDouble(HtmlReport::badness).reversed())
                .toList();
        List<String> rows = rows(worstFirst);
        int open = Math.min(OPEN_ROWS, rows.size());
        ReportFigures figures = new ReportFigures(result, worstFirst);

        Map<String, Object> page = new HashMap<>();
        page.put("title", shorten(title, 200));
        page.put("status", !summary.converged() ? "bad" : summary.approximate() ? "approximate" : "good");
        page.put("verdict", summary.verdict().lines().findFirst().orElseThrow());
        page.put(
                "problems",
                summary.problems().stream()
                        .limit(MOST_PROBLEMS)
                        .map(HtmlReport::problem)
                        .toList());
        page.put("facts", facts(result));
        page.put("rows", rows.subList(0, open));
        page.put("moreRows", rows.subList(open, rows.size()));
        page.put("moreCount", rows.size() - open);
        page.put("unlistedCount", worstFirst.size() - rows.size());
        page.put("sections", figures.sections());
        page.put("undrawnCount", figures.omitted());
        return template().execute(page);
    }

    /** About 1 at the edge of acceptable, whether for R-hat or for ESS. Constants come last. */
    private static double badness(VariableSummary variable) {
        if (variable.sd() == 0) {
            return 0;
        }
        double lackOfDraws = 400
                / (Double.isNaN(variable.essTail())
                        ? variable.essBulk()
                        : Math.min(variable.essBulk(), variable.essTail()));
        return Double.isNaN(variable.rhat()) ? lackOfDraws : Math.max(lackOfDraws, 100 * (variable.rhat() - 1));
    }

    /** Rows are rendered one by one, so that the table can stop at its share of the page. */
    private static List<String> rows(List<VariableSummary> variables) {
        Template template = Mustache.compiler().compile("<tr>{{#this}}<td>{{this}}{{/this}}");
        List<String> rows = new ArrayList<>();
        int bytes = 0;
        for (VariableSummary variable : variables) {
            String row = template.execute(
                    variable.cells().stream().map(cell -> shorten(cell, 80)).toList());
            bytes += row.getBytes(UTF_8).length + 1;
            if (bytes > TABLE_BYTES) {
                break;
            }
            rows.add(row);
        }
        return rows;
    }

    private static Map<String, String> problem(Problem problem) {
        return Map.of(
                "severity",
                problem.severity().name().toLowerCase(Locale.ROOT),
                "text",
                shorten(problem.toString(), 1000));
    }

    private static List<Map<String, String>> facts(Result result) {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Variables", String.valueOf(result.names().size()));
        if (result instanceof Chains chains) {
            chains.statistic(Statistic.DIVERGENT)
                    .ifPresent(_ -> facts.put("Divergences", String.valueOf(chains.divergences())));
            if (!Double.isNaN(chains.acceptanceRate())) {
                facts.put("Acceptance", String.format(Locale.ROOT, "%.2f", chains.acceptanceRate()));
            }
        }
        if (result instanceof WeightedDraws weighted) {
            facts.put("Kish ESS", String.format(Locale.ROOT, "%.0f of %d", weighted.kishEss(), weighted.drawCount()));
            if (!Double.isNaN(weighted.paretoK())) {
                facts.put("Pareto k", String.format(Locale.ROOT, "%.2f", weighted.paretoK()));
            }
        }
        // Draws that were made elsewhere have no record of their run.
        if (!result.run().elapsed().isZero()) {
            facts.put("Seed", String.valueOf(result.seed()));
            facts.put(
                    "Time",
                    String.format(Locale.ROOT, "%.2f s", result.run().elapsed().toMillis() / 1000.0));
            facts.put("Gradients", String.valueOf(result.gradientEvaluations()));
            facts.put("Densities", String.valueOf(result.densityEvaluations()));
            facts.put(
                    "Ended", result.stopReason().name().toLowerCase(Locale.ROOT).replace('_', ' '));
        }
        return facts.entrySet().stream()
                .map(fact -> Map.of("name", fact.getKey(), "value", fact.getValue()))
                .toList();
    }

    /** Cuts out the middle, since the names of elements differ at their ends. */
    static String shorten(String text, int most) {
        return text.length() <= most
                ? text
                : text.substring(0, most / 2) + "…" + text.substring(text.length() - most / 2);
    }

    private static Template template() {
        try (InputStream in = Objects.requireNonNull(HtmlReport.class.getResourceAsStream(TEMPLATE), TEMPLATE)) {
            return Mustache.compiler().zeroIsFalse(true).compile(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
