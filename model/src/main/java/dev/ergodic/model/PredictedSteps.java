package dev.ergodic.model;

import dev.ergodic.model.internal.exec.Split;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Compiles the draws of the predicted values, a step for each. What the many scalars of a forecast need from the position
 * alone is computed once for them all, and kept at the end of the state.
 *
 * <p>A draw is keyed by the bits of its arguments, so its step must be the same whichever quantity asks for it.
 */
final class PredictedSteps {
    private static final int MANY = 8;

    final int stateSize;

    private final Map<Node, Integer> layout;
    private final IdentityHashMap<Observation, List<Node>> sharing = new IdentityHashMap<>();
    private final Evaluation shared;
    private final int sharedOffset;

    /** The draw of one predicted value. */
    interface Step {
        List<Node> variables();

        /** Returns the step with its arrays, for one thread at a time. */
        Action bind();
    }

    /** Fills in a part of each state of a batch. */
    interface Action {
        void run(DrawBatch batch);
    }

    /** Takes the place of each parameter and predicted value in a state of the given size. */
    PredictedSteps(List<Observation> drawn, Map<Node, Integer> places, int size) {
        List<Observation> scalars =
                drawn.stream().filter(each -> each.value().shape().isScalar()).toList();
        List<Observation> forecast = scalars.size() < MANY ? List.of() : scalars;
        List<Node> results = new ArrayList<>();
        int[] starts = new int[forecast.size() + 1];
        for (int i = 0; i < forecast.size(); i++) {
            Distribution law = Objects.requireNonNull(forecast.get(i).distribution());
            if (ScalarDraw.suits(law)) {
                law.arguments().forEach(argument -> results.add(argument.node()));
            } else {
                results.addAll(SimulationStep.resultsOf(List.of(forecast.get(i))));
            }
            starts[i + 1] = results.size();
        }
        Split split = new Split(
                drawn.stream().map(each -> each.value().node()).toArray(Node[]::new), results.toArray(new Node[0]));
        List<Node> rest = List.of(split.results());
        for (int i = 0; i < forecast.size(); i++) {
            sharing.put(forecast.get(i), rest.subList(starts[i], starts[i + 1]));
        }
        shared = new Evaluation(places, List.of(split.kept()));
        sharedOffset = size;
        layout = new HashMap<>(places);
        int next = size;
        for (Node placeholder : split.placeholders()) {
            layout.put(placeholder, next);
            next += placeholder.size();
        }
        stateSize = next;
    }

    Step compile(Observation value) {
        List<Node> results = sharing.get(value);
        if (results != null && ScalarDraw.suits(Objects.requireNonNull(value.distribution()))) {
            return new ScalarDraw(layout, value, results);
        }
        SimulationStep step = results == null
                ? new SimulationStep(layout, List.of(value))
                : new SimulationStep(layout, List.of(value), results);
        return new General(step, Objects.requireNonNull(layout.get(value.value().node())));
    }

    private record General(SimulationStep step, int offset) implements Step {
        @Override
        public List<Node> variables() {
            return step.variables();
        }

        @Override
        public Action bind() {
            SimulationStep.Bound bound = step.bind();
            return batch -> {
                for (int lane = 0; lane < batch.count(); lane++) {
                    bound.run(batch.state(lane), batch.random, batch.draw(lane), batch.state(lane), offset);
                }
            };
        }
    }

    /** Returns whether the step of a value must follow the {@link #sharedWork()}. */
    boolean shares(Observation value) {
        return sharing.containsKey(value);
    }

    /** Returns, for one thread at a time, what completes a state that holds a position. */
    Action sharedWork() {
        Evaluation.Bound bound = shared.bind();
        double[] values = new double[stateSize - sharedOffset];
        return batch -> {
            for (int lane = 0; lane < batch.count(); lane++) {
                bound.run(batch.state(lane)).store(0, values);
                System.arraycopy(values, 0, batch.state(lane), sharedOffset, values.length);
            }
        };
    }
}
