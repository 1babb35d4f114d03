package dev.ergodic.model;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a model forwards from given positions. Its state is a position, followed by the predicted values. */
final class ModelSimulator {
    /** Keeps the streams of simulation apart from those of a sampler with the same seed. */
    private static final long OWN_STREAMS = 0x70726564696374L;

    private final Predicted predicted;
    private final double[][] positions;
    private final long seed;
    private final Map<Node, Integer> layout;
    private final int stateSize;
    private @Nullable PredictedSteps steps;

    private ModelSimulator(ModelGraph graph, Predicted predicted, double[][] positions, long seed) {
        this.predicted = predicted;
        this.positions = positions;
        this.seed = seed ^ OWN_STREAMS;
        layout = new HashMap<>(graph.layout());
        int size = graph.dimension;
        for (Observation value : predicted.drawn) {
            layout.put(value.value().node(), size);
            size += value.value().shape().size();
        }
        stateSize = size;
    }

    static Predictions fromPrior(ModelGraph graph, Predicted predicted, int draws, long seed) {
        ModelEvaluator evaluator = new GraphEvaluator(graph);
        evaluator.referenceDefect().ifPresent(defect -> {
            throw new IllegalArgumentException("cannot draw from the prior: " + defect);
        });
        double[][] positions = new double[Require.atLeast("draws", draws, 1)][graph.dimension];
        Placement placement = new Placement(graph);
        KeyedRandom random = new KeyedRandom(seed ^ OWN_STREAMS);
        for (int draw = 0; draw < draws; draw++) {
            placement.drawPrior(random.rekey(0, draw), positions[draw]);
        }
        return at(graph, predicted, positions, seed);
    }

    static Predictions at(ModelGraph graph, Predicted predicted, double[][] positions, long seed) {
        List<Observation> statements = new ArrayList<>();
        graph.reported.forEach((name, value) -> statements.add(new Observation(name, null, value)));
        graph.observations.stream().filter(each -> each.distribution() != null).forEach(statements::add);
        predicted.drawn.forEach(each -> statements.add(new Observation(each.name(), null, each.value())));
        statements.addAll(predicted.recorded);
        Map<String, List<Observation>> arrays = new LinkedHashMap<>();
        statements.forEach(statement -> arrays.computeIfAbsent(statement.arrayName(), _ -> new ArrayList<>())
                .add(statement));
        ModelSimulator simulator = new ModelSimulator(graph, predicted, positions, seed);
        List<Predictions.Quantity> quantities = new ArrayList<>();
        arrays.forEach((name, members) -> quantities.add(simulator.quantity(name, members)));
        return new Predictions(quantities, positions.length);
    }

    private synchronized PredictedSteps steps() {
        steps = steps != null ? steps : new PredictedSteps(predicted.drawn, layout, stateSize);
        return steps;
    }

    private Predictions.Quantity quantity(String name, List<Observation> members) {
        List<String> elements = new ArrayList<>();
        for (Observation member : members) {
            Shape shape = member.value().shape();
            for (int i = 0; i < shape.size(); i++) {
                elements.add(
                        member.isUnnamed() ? name + "[" + elements.size() + "]" : shape.elementName(member.name(), i));
            }
        }
        double[] observed = members.stream().allMatch(Observation::isData)
                ? members.stream()
                        .flatMapToDouble(
                                member -> Arrays.stream(member.value().node().values()))
                        .toArray()
                : null;
        return new Predictions.Quantity(name, elements, observed, new Recipe(members, elements.size()));
    }

    /** A predicted value that must be drawn first, and its place in the state. */
    private record Prerequisite(SimulationStep step, int offset) {}

    /** How to simulate one array. It is compiled on first use. */
    private final class Recipe implements Supplier<IntFunction<double[]>> {
        private final List<Observation> members;
        private final int size;
        private final List<Prerequisite> before = new ArrayList<>();
        private @Nullable SimulationStep last;
        private boolean shares;

        Recipe(List<Observation> members, int size) {
            this.members = members;
            this.size = size;
        }

        private synchronized SimulationStep compile() {
            if (last == null) {
                SimulationStep step = new SimulationStep(layout, Likelihood.joinIfAlike(members));
                Set<Node> needed = new HashSet<>(step.variables());
                for (int i = predicted.drawn.size() - 1; i >= 0; i--) {
                    Observation value = predicted.drawn.get(i);
                    Node variable = value.value().node();
                    if (needed.contains(variable)) {
                        SimulationStep earlier = steps().compile(value);
                        shares |= steps().shares(value);
                        needed.addAll(earlier.variables());
                        before.add(new Prerequisite(earlier, Objects.requireNonNull(layout.get(variable))));
                    }
                }
                Collections.reverse(before);
                last = step;
            }
            return last;
        }

        @Override
        public IntFunction<double[]> get() {
            SimulationStep.Bound own = compile().bind();
            SimulationStep.Bound[] earlier =
                    before.stream().map(each -> each.step().bind()).toArray(SimulationStep.Bound[]::new);
            int[] offsets = before.stream().mapToInt(Prerequisite::offset).toArray();
            KeyedRandom random = new KeyedRandom(seed);
            Consumer<double[]> sharedWork = shares ? steps().sharedWork() : _ -> {};
            double[] state = new double[shares ? steps().stateSize : stateSize];
            return draw -> {
                System.arraycopy(positions[draw], 0, state, 0, positions[draw].length);
                sharedWork.accept(state);
                for (int i = 0; i < earlier.length; i++) {
                    earlier[i].run(state, random, draw, state, offsets[i]);
                }
                double[] values = new double[size];
                own.run(state, random, draw, values, 0);
                return values;
            };
        }
    }
}
