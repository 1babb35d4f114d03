package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.family.Elliptical;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Nodes with the same grand total as a {@link Likelihood}, which need not keep its rows apart. The vectors that a loop
 * observes under one covariance become a matrix, and a normal matrix is summed from its sufficient statistics.
 */
final class Summands {
    private static final int FEW = 8;

    private Summands() {}

    static List<Node> of(Likelihood likelihood) {
        List<Node> summands = new ArrayList<>();
        List<Observation> vectors = new ArrayList<>();
        for (int term = 0; term < likelihood.terms().size(); term++) {
            Observation first = likelihood.members(term).getFirst();
            if (!first.isData() || !(law(first).family() instanceof Elliptical)) {
                summands.add(likelihood.terms().get(term));
            } else if (first.value() instanceof Vec) {
                vectors.add(first);
            } else {
                summands.add(total(first));
            }
        }
        for (Observation observation : vectors.size() < FEW ? vectors : joined(vectors)) {
            summands.add(total(observation));
        }
        return summands;
    }

    private static Node total(Observation observation) {
        Expr total = law(observation).totalLogDensityInside(observation.value());
        return total == null ? observation.logLikelihood() : total.node();
    }

    /** Joins the vectors whose laws differ at most in location, which is the last argument but one. */
    private static List<Observation> joined(List<Observation> vectors) {
        Node[] merged = Graphs.merge(vectors.stream()
                .flatMap(vector -> law(vector).arguments().stream().map(Expr::node))
                .toArray(Node[]::new));
        Map<List<Node>, Group> groups = new LinkedHashMap<>();
        int next = 0;
        for (Observation vector : vectors) {
            int count = law(vector).arguments().size();
            List<Node> shared = new ArrayList<>(Arrays.asList(merged).subList(next, next + count));
            next += count;
            Node location = shared.remove(count - 2);
            Group group = groups.computeIfAbsent(shared, _ -> new Group(new ArrayList<>(), new ArrayList<>()));
            group.vectors.add(vector);
            group.locations.add(location);
        }
        List<Observation> joined = new ArrayList<>();
        for (Group group : groups.values()) {
            joined.addAll(group.vectors.size() < FEW ? group.vectors : List.of(group.matrix()));
        }
        return joined;
    }

    private static Distribution law(Observation observation) {
        return Objects.requireNonNull(observation.distribution());
    }

    private record Group(List<Observation> vectors, List<Node> locations) {
        Observation matrix() {
            Observation first = vectors.getFirst();
            Map<Node, Integer> distinct = new LinkedHashMap<>();
            int[] rows = locations.stream()
                    .mapToInt(location -> distinct.computeIfAbsent(location, _ -> distinct.size()))
                    .toArray();
            Expr[] arguments = law(first).arguments().toArray(new Expr[0]);
            arguments[arguments.length - 2] = Mat.ofRows(distinct.keySet().stream()
                            .map(location -> new Vec(
                                    Algebra.broadcast(location, first.value().shape())))
                            .toArray(Vec[]::new))
                    .rowsAt(rows);
            Mat values = Mat.ofRows(vectors.stream().map(Observation::value).toArray(Vec[]::new));
            return new Observation(first.name(), law(first).family().of(arguments), values);
        }
    }
}
