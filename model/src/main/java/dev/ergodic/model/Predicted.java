package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The part of a model that only simulation sees. It changes only while the model is being built. */
final class Predicted {
    /** The values that are drawn, each standing in expressions as a variable. */
    final List<Observation> drawn = new ArrayList<>();
    /** The recorded values that depend on those. They have no distribution. */
    final List<Observation> recorded = new ArrayList<>();
    /** Those of the drawn values that were declared as observed, but with no data. */
    final List<Observation> lackingData = new ArrayList<>();

    private final Map<Node, Observation> byVariable = new HashMap<>();

    Observation draw(String name, Distribution distribution, Shape shape) {
        try {
            distribution.checkShape(shape);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("predicted \"" + name + "\": " + e.getMessage(), e);
        }
        Observation value = new Observation(name, distribution, Expr.of(Node.variable(shape)));
        drawn.add(value);
        byVariable.put(value.value().node(), value);
        return value;
    }

    /** Declares data that are not given, whose shape of this rank must follow from the distribution's arguments. */
    void drawInPlaceOfData(String name, Distribution distribution, int rank) {
        Shape shape = distribution.arguments().stream()
                .map(Expr::shape)
                .filter(candidate -> !candidate.isScalar())
                .flatMap(candidate -> Stream.of(candidate, Shape.vector(candidate.rows())))
                .filter(candidate -> candidate.rank() == rank && fits(distribution, candidate))
                .findFirst()
                .orElse(Shape.SCALAR);
        Require.that(
                !shape.isScalar() && !fits(distribution, new Shape(rank, shape.rows() + 1, shape.columns())),
                "observed \"%s\" has no data, and its distribution does not tell how many to simulate: use predict",
                name);
        lackingData.add(draw(name, distribution, shape));
    }

    private static boolean fits(Distribution distribution, Shape shape) {
        try {
            distribution.checkShape(shape);
            return true;
        } catch (IllegalArgumentException doesNotFit) {
            return false;
        }
    }

    boolean isUsedBy(List<Node> roots) {
        return !drawn.isEmpty()
                && Graphs.order(roots.toArray(new Node[0])).stream().anyMatch(byVariable::containsKey);
    }

    /** Refuses a model whose posterior would depend on something that is drawn only after the fit. */
    void requireUnusedBy(List<Parameter> parameters, List<Observation> observations) {
        if (drawn.isEmpty()) {
            return;
        }
        List<Observation> statements = new ArrayList<>(observations);
        parameters.forEach(p -> statements.add(new Observation(p.name(), p.prior(), p.value())));
        if (isUsedBy(statements.stream().flatMap(Observation::inputs).toList())) {
            for (Observation statement : statements) {
                Require.that(
                        !isUsedBy(statement.inputs().toList()),
                        "\"%s\" depends on a predicted value, which only predict and record may use: make that a parameter",
                        statement.name());
            }
        }
    }

    void requireData(String purpose) {
        if (!lackingData.isEmpty()) {
            throw new IllegalArgumentException(
                    "observed \"" + lackingData.getFirst().name()
                            + "\" has no data, so this model can predict but cannot " + purpose);
        }
    }

    /** Returns a copy in which the values that lacked data are no longer drawn, since they have been given them. */
    Predicted withoutLackingData() {
        Predicted rest = new Predicted();
        rest.drawn.addAll(drawn);
        rest.drawn.removeAll(lackingData);
        rest.recorded.addAll(recorded);
        rest.drawn.forEach(value -> rest.byVariable.put(value.value().node(), value));
        return rest;
    }
}
