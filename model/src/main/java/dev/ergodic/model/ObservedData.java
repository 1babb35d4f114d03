package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds a model's observations by name, and exchanges their values. */
final class ObservedData {
    private ObservedData() {}

    static Stream<Observation> all(ModelGraph graph, Predicted predicted) {
        return Stream.concat(graph.observations.stream(), predicted.lackingData.stream());
    }

    static List<Observation> select(ModelGraph graph, String... names) {
        List<String> wanted = List.of(names);
        List<String> known = graph.observations.stream()
                .map(Observation::arrayName)
                .distinct()
                .toList();
        for (String name : wanted) {
            Require.that(
                    known.contains(name),
                    "nothing called \"%s\" is observed: there are %s",
                    name,
                    known.subList(0, Math.min(20, known.size())));
        }
        return graph.observations.stream()
                .filter(observation -> wanted.isEmpty() || wanted.contains(observation.arrayName()))
                .toList();
    }

    /** Returns the graph with new values for every observation. */
    static ModelGraph replace(ModelGraph graph, Predicted predicted, Map<String, double[]> data) {
        Map<String, Integer> sizes = new HashMap<>();
        List<Observation> replaced = new ArrayList<>();
        for (Observation old : all(graph, predicted).toList()) {
            Shape shape = old.value().shape();
            double[] values = Objects.requireNonNull(data.get(old.arrayName()));
            int end = sizes.merge(old.arrayName(), shape.size(), Integer::sum);
            if (end <= values.length) {
                Node value = Node.constant(shape, Arrays.copyOfRange(values, end - shape.size(), end));
                replaced.add(
                        Observation.checked(old.name(), Objects.requireNonNull(old.distribution()), Expr.of(value)));
            }
        }
        data.forEach((name, values) -> Require.that(
                values.length == sizes.getOrDefault(name, 0),
                "the simulator gives %d values of \"%s\", but the model observes %d",
                values.length,
                name,
                sizes.getOrDefault(name, 0)));
        return new ModelGraph(graph.parameters, replaced, graph.reported, graph.dimension);
    }
}
