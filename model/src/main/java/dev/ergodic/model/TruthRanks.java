package dev.ergodic.model;

import dev.ergodic.core.Result;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.RankCalibration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Ranks the values that made some data among the draws of a fit to them. */
final class TruthRanks {
    private static final String LOG_LIKELIHOOD = "the log likelihood";

    private TruthRanks() {}

    /** Returns the rank of each variable whose truth is known. */
    static Map<String, Integer> of(Calibration.Trial trial, Result fit, UniformRandomProvider random) {
        Model model = trial.model();
        double[][] all = FittedPositions.of(model.graph(), fit).positions();
        Target.Reporter reporter = model.reporter();
        double[][] positions = new double[RankCalibration.DRAWS][];
        double[][] reported = new double[positions.length][model.names().size()];
        for (int draw = 0; draw < positions.length; draw++) {
            positions[draw] = all[(int) ((long) draw * all.length / positions.length)];
            reporter.report(positions[draw], reported[draw]);
        }
        Map<String, List<Integer>> arrays = new LinkedHashMap<>();
        for (int v = 0; v < model.names().size(); v++) {
            arrays.computeIfAbsent(VariableNames.base(model.names().get(v)), _ -> new ArrayList<>())
                    .add(v);
        }
        requireFit(trial.truth(), arrays);
        Map<String, Integer> ranks = new LinkedHashMap<>();
        Map<String, Double> truths = new HashMap<>();
        arrays.forEach((name, variables) -> {
            double[] truth = trial.truth().get(name);
            for (int i = 0; truth != null && i < truth.length; i++) {
                int v = variables.get(i);
                truths.put(model.names().get(v), truth[i]);
                if (!model.isConstant(v)) {
                    ranks.put(model.names().get(v), rank(truth[i], draw -> reported[draw][v], random));
                }
            }
        });
        // A fit that ignores the data ranks every parameter evenly, and only this gives it away.
        ModelEvaluator evaluator = model.evaluator();
        positionOf(model.graph(), truths)
                .ifPresent(truth -> ranks.put(
                        LOG_LIKELIHOOD,
                        rank(
                                evaluator.logLikelihood(truth),
                                draw -> evaluator.logLikelihood(positions[draw]),
                                random)));
        return ranks;
    }

    private static void requireFit(Map<String, double[]> truth, Map<String, List<Integer>> arrays) {
        Require.that(!truth.isEmpty(), "the simulator gives the truth of none of %s", arrays.keySet());
        truth.forEach((name, values) -> {
            int size = arrays.getOrDefault(name, List.of()).size();
            Require.that(size > 0, "the simulator gives \"%s\", but the model reports %s", name, arrays.keySet());
            Require.that(
                    size == values.length,
                    "the simulator gives %d values of \"%s\", not %d",
                    values.length,
                    name,
                    size);
        });
    }

    /** Returns the true position, unless part of it is not given or is impossible in this model. */
    private static Optional<double[]> positionOf(ModelGraph graph, Map<String, Double> truths) {
        double[] position = new double[graph.dimension];
        Placement placement = new Placement(graph);
        for (int index = 0; index < graph.parameters.size(); index++) {
            Parameter parameter = graph.parameters.get(index);
            Shape shape = parameter.value().shape();
            double[] values = IntStream.range(0, shape.size())
                    .mapToDouble(i -> truths.getOrDefault(shape.elementName(parameter.name(), i), Double.NaN))
                    .toArray();
            if (!placement.placeEvenOnEdge(index, values, position)) {
                return Optional.empty();
            }
        }
        return Optional.of(position);
    }

    private static int rank(double truth, IntToDoubleFunction draws, UniformRandomProvider random) {
        int below = 0;
        int ties = 0;
        for (int draw = 0; draw < RankCalibration.DRAWS; draw++) {
            double value = draws.applyAsDouble(draw);
            below += value < truth ? 1 : 0;
            ties += value == truth ? 1 : 0;
        }
        return below + random.nextInt(ties + 1);
    }
}
