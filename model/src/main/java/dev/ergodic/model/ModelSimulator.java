package dev.ergodic.model;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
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

    /** How to simulate one array. It is compiled on first use. */
    private final class Recipe implements Supplier<IntFunction<double[]>> {
        private final List<Observation> members;
        private final int size;
        /** The predicted values that must be drawn first, in order. */
        private @Nullable List<PredictedSteps.Step> before;
        /** Null if the members are scalars that stand in the state, at {@link #places}. */
        private @Nullable SimulationStep last;

        private int[] places = {};
        private boolean shares;

        Recipe(List<Observation> members, int size) {
            this.members = members;
            this.size = size;
        }

        private synchronized List<PredictedSteps.Step> compile() {
            if (before == null) {
                Set<Node> needed = new HashSet<>(compileMembers());
                List<PredictedSteps.Step> latestFirst = new ArrayList<>();
                for (Observation value : predicted.drawn.reversed()) {
                    if (needed.contains(value.value().node())) {
                        PredictedSteps.Step earlier = steps().compile(value);
                        shares |= steps().shares(value);
                        needed.addAll(earlier.variables());
                        latestFirst.add(earlier);
                    }
                }
                before = latestFirst.reversed();
            }
            return before;
        }

        /** Returns the variables that the members read. */
        private List<Node> compileMembers() {
            List<Node> nodes = members.stream().map(each -> each.value().node()).toList();
            if (members.stream().allMatch(each -> each.distribution() == null)
                    && nodes.stream().allMatch(node -> node.isScalar() && layout.containsKey(node))) {
                places = nodes.stream()
                        .mapToInt(node -> Objects.requireNonNull(layout.get(node)))
                        .toArray();
                return nodes;
            }
            last = new SimulationStep(layout, Likelihood.joinIfAlike(members));
            return last.variables();
        }

        @Override
        public IntFunction<double[]> get() {
            Stream<PredictedSteps.Action> earlier = compile().stream().map(PredictedSteps.Step::bind);
            PredictedSteps.Action[] actions = (shares
                            ? Stream.concat(Stream.of(steps().sharedWork()), earlier)
                            : earlier)
                    .toArray(PredictedSteps.Action[]::new);
            DrawBatch batch = new DrawBatch(positions, seed, shares ? steps().stateSize : stateSize, shares, actions);
            SimulationStep.Bound own = last == null ? null : last.bind();
            return draw -> {
                double[] state = batch.stateOf(draw);
                double[] values = new double[size];
                if (own != null) {
                    own.run(state, batch.random, draw, values, 0);
                }
                for (int i = 0; i < places.length; i++) {
                    values[i] = state[places[i]];
                }
                return values;
            };
        }
    }
}
