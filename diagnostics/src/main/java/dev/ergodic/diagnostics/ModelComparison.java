package dev.ergodic.diagnostics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Models of the same observations, ranked by how well they are expected to predict new ones. */
public final class ModelComparison {
    private final List<Ranked> ranking;

    /**
     * One model's place.
     *
     * @param difference its elpd minus the best model's, so never positive
     * @param differenceError the standard error of that, from the observations' paired differences
     */
    public record Ranked(String name, Elpd estimate, double difference, double differenceError) {}

    private ModelComparison(List<Ranked> ranking) {
        this.ranking = ranking;
    }

    /** Compares two or more named estimates, which must cover the same observations in the same order. */
    public static ModelComparison of(Map<String, ? extends Elpd> models) {
        if (models.size() < 2) {
            throw new IllegalArgumentException("a comparison needs at least 2 models, but has " + models.size());
        }
        List<Map.Entry<String, Elpd>> entries = new ArrayList<>(new TreeMap<String, Elpd>(models).entrySet());
        entries.sort(Comparator.comparingDouble(entry -> -entry.getValue().elpd()));
        double[] best = entries.get(0).getValue().pointwise();
        List<Ranked> ranking = new ArrayList<>();
        for (Map.Entry<String, Elpd> entry : entries) {
            double[] differences = entry.getValue().pointwise();
            if (differences.length != best.length) {
                throw new IllegalArgumentException(
                        "models must share their observations, but \"" + entry.getKey() + "\" has " + differences.length
                                + " and \"" + entries.get(0).getKey() + "\" has " + best.length);
            }
            Arrays.setAll(differences, i -> differences[i] - best[i]);
            ranking.add(new Ranked(
                    entry.getKey(), entry.getValue(), Arrays.stream(differences).sum(), Elpd.errorOfSum(differences)));
        }
        return new ModelComparison(List.copyOf(ranking));
    }

    /** Returns the models, best first. */
    public List<Ranked> ranking() {
        return ranking;
    }

    /** Returns the name of the model with the highest elpd. A lead of under two errors may well be chance. */
    public String best() {
        return ranking.get(0).name();
    }

    @Override
    public String toString() {
        int width = ranking.stream().mapToInt(model -> model.name().length()).reduce(5, Math::max);
        StringJoiner lines = new StringJoiner("\n");
        lines.add("model" + " ".repeat(width - 5) + "        elpd  difference   its error  parameters");
        for (Ranked model : ranking) {
            Elpd estimate = model.estimate();
            lines.add(model.name()
                    + " ".repeat(width - model.name().length())
                    + String.format(
                            Locale.ROOT,
                            " %11.2f %11.2f %11.2f %11.2f",
                            estimate.elpd(),
                            model.difference(),
                            model.differenceError(),
                            estimate.effectiveParameters())
                    + (estimate.reliable() ? "" : "  NOT RELIABLE"));
        }
        return lines.toString();
    }
}
