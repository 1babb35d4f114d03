package dev.ergodic.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Mode;
import dev.ergodic.core.Result;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Chooses a report's plots, the most useful first, and keeps as many as fit their share of the page. */
final class ReportFigures {
    private static final int BYTES = 2_300_000;
    private static final int DETAILED = 6;
    private static final int PAIRED = 4;
    private static final int INTERVALS = 30;

    private final List<Map<String, Object>> sections = new ArrayList<>();
    private int bytes;
    private int omitted;

    ReportFigures(Result result, List<VariableSummary> worstFirst) {
        Optional<PooledDraws> draws = PooledDraws.of(result);
        if (worstFirst.isEmpty()
                || result instanceof Mode
                || draws.filter(pooled -> pooled.count() < 2 || !pooled.hasMass())
                        .isPresent()) {
            return;
        }
        List<String> names = worstFirst.stream().map(VariableSummary::name).toList();
        if (result instanceof WeightedDraws weighted) {
            add(
                    "Weights",
                    "A steep start means that a few draws carry the estimates.",
                    List.of(Plots.weights(weighted)));
        }
        for (String name : names.subList(0, Math.min(DETAILED, names.size()))) {
            if (result instanceof Chains chains) {
                List<Chart> charts = List.of(
                        Plots.trace(chains, name),
                        Plots.histogram(chains, name),
                        Plots.rank(chains, name),
                        Plots.autocorrelation(chains, name));
                String reading = sections.isEmpty()
                        ? "Healthy chains overlap, have flat ranks, and lose their autocorrelation quickly."
                        : "";
                add(
                        name,
                        reading,
                        charts.stream().map(chart -> chart.size(540, 250)).toList());
            } else {
                add(name, "", List.of(Plots.histogram(result, name).size(540, 250)));
            }
        }
        if (result instanceof Chains chains
                && chains.statistic(Statistic.ENERGY).isPresent()) {
            add(
                    "Energy",
                    "If the changes are much narrower than the energies, the tails are explored slowly.",
                    List.of(Plots.energy(chains)));
        }
        if (draws.isPresent() && names.size() > 1) {
            add(
                    "Pairs",
                    "The worst variables against each other. Look for funnels, separate modes and clusters of divergences.",
                    List.of(PairsPlot.of(result, names.subList(0, Math.min(PAIRED, names.size())))));
        }
        Set<String> worst = new HashSet<>(names.subList(0, Math.min(INTERVALS, names.size())));
        add(
                "Intervals",
                names.size() > INTERVALS ? "The worst " + INTERVALS + " variables, in the model's order." : "",
                List.of(Plots.intervals(
                        result, result.names().stream().filter(worst::contains).toArray(String[]::new))));
    }

    private void add(String heading, String reading, List<? extends Picture> pictures) {
        List<String> drawn = new ArrayList<>();
        for (Picture picture : pictures) {
            String svg = picture.svg();
            int size = svg.getBytes(UTF_8).length;
            if (bytes + size <= BYTES) {
                bytes += size;
                drawn.add(svg);
            } else {
                omitted++;
            }
        }
        if (!drawn.isEmpty()) {
            sections.add(Map.of("heading", HtmlReport.shorten(heading, 80), "reading", reading, "pictures", drawn));
        }
    }

    List<Map<String, Object>> sections() {
        return sections;
    }

    /** The number of plots that did not fit. */
    int omitted() {
        return omitted;
    }
}
