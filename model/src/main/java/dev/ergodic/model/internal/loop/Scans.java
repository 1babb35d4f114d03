package dev.ergodic.model.internal.loop;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Compiles a recurrence. Whatever does not depend on the state is computed for all steps at once, outside the loop.
 * What remains is a linear recurrence, which has kernels of its own, or a {@link Scan}.
 */
public final class Scans {
    private final Node initial;
    private final Node[] states;
    private final Node[] row;
    private final Node[] columns;
    private final int steps;

    private Scans(Node initial, Node inputs) {
        this.initial = initial;
        steps = inputs.shape().rows();
        states = Dependents.placeholders(initial.size(), Shape.SCALAR);
        row = Dependents.placeholders(inputs.shape().columns(), Shape.SCALAR);
        columns = new Node[row.length];
        for (int j = 0; j < columns.length; j++) {
            columns[j] = inputs.shape().rank() == 1
                    ? inputs
                    : Gather.of(inputs, Matrices.grid(j, steps, row.length, 1, 0), Shape.vector(steps));
        }
    }

    private Scans(Node initial, int steps, Node state, Node[] row, Node[] columns) {
        this.initial = initial;
        this.steps = steps;
        this.states = new Node[] {state};
        this.row = row;
        this.columns = columns;
    }

    /**
     * Returns the scalar states, from {@code initial} on. Each is {@code next}, a formula of scalar operations on the
     * placeholders for the state before it and for an element of each column.
     */
    public static Node ofScalars(Node initial, int steps, Node state, Node[] row, Node[] columns, Node next) {
        return new Scans(initial, steps, state, row, columns).loop(new Node[] {next});
    }

    /** Returns the states, a row for each time, from {@code initial} on. Each row of the inputs makes one step. */
    public static Node of(Node initial, Node inputs, BinaryOperator<Node> step) {
        Scans scan = new Scans(initial, inputs);
        Shape rowShape = inputs.shape().rank() == 1 ? Shape.SCALAR : Shape.vector(scan.row.length);
        Node state = Concat.of(initial.shape(), scan.states);
        Node input = Concat.of(rowShape, scan.row);
        Node next = step.apply(state, input);
        Require.that(
                next.shape().equals(initial.shape()),
                "the state of a scan is %s, but its step returns %s",
                initial.shape(),
                next.shape());
        Node[] elements = scan.steps == 0 ? null : Elements.of(next, Node.join(scan.states, scan.row));
        return elements != null ? scan.loop(elements) : scan.unroll(next, state, input, inputs);
    }

    private Shape shape() {
        return initial.isScalar() ? Shape.vector(steps + 1) : Shape.matrix(steps + 1, states.length);
    }

    /** Repeats the array operations of a step, which suits large states and any operation at all. */
    private Node unroll(Node next, Node state, Node input, Node inputs) {
        List<Node> body = new Dependents(new Node[] {state, input}, next).inside;
        Node[] all = new Node[steps + 1];
        all[0] = initial;
        Map<Node, Node> copies = new HashMap<>();
        for (int t = 0; t < steps; t++) {
            copies.put(state, all[t]);
            copies.put(input, Gather.range(inputs, t * row.length, input.shape()));
            for (Node node : body) {
                copies.put(node, node.with(copies));
            }
            all[t + 1] = copies.getOrDefault(next, next);
        }
        return Concat.of(shape(), all);
    }

    private Node loop(Node[] next) {
        Dependents body = new Dependents(states, next);
        AffineForms forms = new AffineForms(states);
        if (forms.addAll(body.inside)) {
            return linear(forms, next);
        }
        Node[] captured = body.captured.toArray(new Node[0]);
        Node[] drivers = Dependents.substitute(captured, row, columns);
        for (int i = 0; Dependents.branches(body.inside) && i < drivers.length; i++) {
            drivers[i] = Dependents.underBranch(drivers[i]);
        }
        Node[] slots = Dependents.placeholders(captured.length, Shape.SCALAR);
        Scan scan = new Scan(states, slots, Graphs.merge(Dependents.substitute(next, captured, slots)), shape());
        return Node.of(scan, Node.join(drivers, initial));
    }

    private Node linear(AffineForms forms, Node[] next) {
        int width = states.length;
        @Nullable Node[][] links = new Node[width][];
        Node[] increments = new Node[width];
        for (int i = 0; i < width; i++) {
            links[i] = forms.of(next[i]).clone();
            for (int j = 0; j <= width; j++) {
                Node part = links[i][j];
                links[i][j] = part == null ? null : Dependents.substitute(new Node[] {part}, row, columns)[0];
            }
            increments[i] =
                    Algebra.broadcast(Objects.requireNonNullElse(links[i][width], Node.ZERO), Shape.vector(steps));
        }
        Node byTime =
                width == 1 ? increments[0] : MatrixProduct.transpose(Concat.of(Shape.matrix(width, steps), increments));
        return CoupledRecurrence.of(links, Concat.of(shape(), initial, byTime), false);
    }
}
