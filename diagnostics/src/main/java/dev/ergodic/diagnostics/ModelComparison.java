package dev.ergodic.diagnostics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Models of the same observations, ranked by how well they are expected to predict new ones. */
public final class ModelComparison {
    private static final int STACKING_ROUNDS = 10_000;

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
        double[] best = entries.getFirst().getValue().pointwise();
        List<Ranked> ranking = new ArrayList<>();
        for (Map.Entry<String, Elpd> entry : entries) {
            double[] differences = entry.getValue().pointwise();
            if (differences.length != best.length) {
                throw new IllegalArgumentException(
                        "models must share their observations, but \"" + entry.getKey() + "\" has " + differences.length
                                + " and \"" + entries.getFirst().getKey() + "\" has " + best.length);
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
        return ranking.getFirst().name();
    }

    /**
     * Returns the shares, adding up to 1, in which to mix the models' predictions so that they predict best (Yao et al.
     * 2018, "Using stacking to average Bayesian predictive distributions"). They are not probabilities of the models.
     */
    public Map<String, Double> stackingWeights() {
        double[][] pointwise =
                ranking.stream().map(model -> model.estimate().pointwise()).toArray(double[][]::new);
        double[][] densities = new double[pointwise[0].length][];
        Arrays.setAll(
                densities,
                i -> LogWeights.normalize(
                        Arrays.stream(pointwise).mapToDouble(logs -> logs[i]).toArray()));
        double[] weights = new double[ranking.size()];
        Arrays.fill(weights, 1.0 / weights.length);
        for (int round = 0; round < STACKING_ROUNDS; round++) {
            double[] slopes = slopes(densities, weights);
            int from = -1;
            int to = 0;
            for (int k = 0; k < weights.length; k++) {
                from = weights[k] > 0 && (from < 0 || slopes[k] < slopes[from]) ? k : from;
                to = slopes[k] > slopes[to] ? k : to;
            }
            // The largest slope, less 1, bounds what is still to gain for each observation.
            if (!(slopes[to] > 1 + 1e-8)) {
                break;
            }
            double shift = Math.min(weights[from], safeShift(densities, weights, from, to));
            weights[from] -= shift;
            weights[to] += shift;
        }
        Map<String, Double> named = new LinkedHashMap<>();
        ranking.forEach(model -> named.put(model.name(), weights[named.size()]));
        return named;
    }

    /** Returns Newton's step for moving weight between two models, shortened so that it cannot pass the optimum. */
    private static double safeShift(double[][] densities, double[] weights, int from, int to) {
        double slope = 0;
        double curvature = 0;
        double worstLoss = 0;
        for (double[] ofModels : densities) {
            double gain = (ofModels[to] - ofModels[from]) / mix(ofModels, weights);
            slope += gain;
            curvature += gain * gain;
            worstLoss = Math.max(worstLoss, -gain);
        }
        return slope / (curvature + slope * worstLoss);
    }

    private static double mix(double[] ofModels, double[] weights) {
        double mixed = 0;
        for (int k = 0; k < weights.length; k++) {
            mixed += weights[k] * ofModels[k];
        }
        return mixed;
    }

    private static double[] slopes(double[][] densities, double[] weights) {
        double[] slopes = new double[weights.length];
        for (double[] ofModels : densities) {
            double mixed = mix(ofModels, weights);
            for (int k = 0; k < weights.length; k++) {
                slopes[k] += ofModels[k] / (mixed * densities.length);
            }
        }
        return slopes;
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
