package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.loop.Scans;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the states of a Java loop, each one formula of the state before it and of its own data, into a scan. */
final class WrittenRecurrence {
    /** Fewer steps are as quick on a tape. */
    private static final int LONG = 128;
    /** The first states stay as they are, since folded constants give them forms of their own. */
    private static final int HEAD = 4;

    private static final int MOST_OPERATIONS = 100;

    private final Node[] previous;
    private final Node state = Node.variable(Shape.SCALAR);
    /** The placeholders for what differs from step to step, and its values at all steps. */
    private final List<Node> row = new ArrayList<>();

    private final List<Node[]> columns = new ArrayList<>();
    private int operations;
    private boolean recurs;

    private WrittenRecurrence(Node[] previous) {
        this.previous = previous;
    }

    /** Returns the vector of the scalars, or null if they are no such states. */
    static @Nullable Node of(Node[] scalars) {
        int count = scalars.length;
        // Most lists are ruled out by their last two steps.
        if (count < LONG || from(scalars, count - 2).step(scalars, count - 2) == null) {
            return null;
        }
        WrittenRecurrence loop = from(scalars, HEAD);
        Node next = loop.step(scalars, HEAD);
        if (next == null) {
            return null;
        }
        Node[] parts = Arrays.copyOf(scalars, HEAD);
        parts[HEAD - 1] = Scans.ofScalars(
                scalars[HEAD - 1],
                count - HEAD,
                loop.state,
                loop.row.toArray(new Node[0]),
                loop.columns.stream().map(Rerolling::stack).toArray(Node[]::new),
                next);
        return Concat.vector(parts);
    }

    private static WrittenRecurrence from(Node[] scalars, int first) {
        return new WrittenRecurrence(Arrays.copyOfRange(scalars, first - 1, scalars.length - 1));
    }

    /** Returns the formula of the scalars from the first on, if they have one and it reads the state before. */
    private @Nullable Node step(Node[] scalars, int first) {
        Node next = applied(Arrays.copyOfRange(scalars, first, scalars.length));
        return recurs ? next : null;
    }

    private @Nullable Node applied(Node[] column) {
        if (!Rerolling.areOneFunction(column) || ++operations > MOST_OPERATIONS) {
            return null;
        }
        Node[] inputs = new Node[column[0].arity()];
        for (int i = 0; i < inputs.length; i++) {
            Node input = formula(Rerolling.column(column, i));
            if (input == null) {
                return null;
            }
            inputs[i] = input;
        }
        return column[0].with(inputs);
    }

    private @Nullable Node formula(Node[] column) {
        if (Arrays.equals(column, previous)) {
            recurs = true;
            return state;
        }
        if (Rerolling.areSame(column)) {
            return column[0];
        }
        if (!Arrays.stream(column).allMatch(node -> node.arity() == 0 || node.operation() instanceof Gather)) {
            return applied(column);
        }
        columns.add(column);
        row.add(Node.variable(Shape.SCALAR));
        return row.getLast();
    }
}
