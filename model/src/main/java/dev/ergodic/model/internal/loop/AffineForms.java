package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes each new state of a recurrence as Σ coefficient·state + increment, where that is what it is. */
final class AffineForms {
    /** For each node, the coefficient of each state and then the increment. Null stands for zero. */
    private final Map<Node, @Nullable Node[]> forms = new HashMap<>();

    private final int width;

    AffineForms(Node[] states) {
        width = states.length;
        for (int i = 0; i < width; i++) {
            @Nullable Node[] form = new Node[width + 1];
            form[i] = Node.ONE;
            forms.put(states[i], form);
        }
    }

    /** Works through the nodes that depend on the states, and returns whether all are affine in them. */
    boolean addAll(List<Node> nodes) {
        for (Node node : nodes) {
            Operation operation = node.operation();
            Node a = node.input(0);
            Node b = node.input(node.arity() - 1);
            boolean scalesLeft =
                    (operation == Arithmetic.MULTIPLY || operation == Arithmetic.DIVIDE) && !forms.containsKey(b);
            boolean scalesRight = operation == Arithmetic.MULTIPLY && !forms.containsKey(a);
            if (!scalesLeft && !scalesRight && !Algebra.isAdditive(node)) {
                return false;
            }
            @Nullable Node[] left = of(a);
            @Nullable Node[] right = of(b);
            @Nullable Node[] form = new Node[width + 1];
            for (int i = 0; i <= width; i++) {
                Node x = left[i];
                Node y = right[i];
                if (scalesLeft) {
                    form[i] = x == null ? null : Node.of(operation, x, b);
                } else if (scalesRight) {
                    form[i] = y == null ? null : Node.of(operation, a, y);
                } else {
                    form[i] = y == null ? x : Node.of(operation, x == null ? Node.ZERO : x, y);
                }
            }
            forms.put(node, form);
        }
        return true;
    }

    @Nullable
    Node[] of(Node node) {
        @Nullable Node[] form = forms.get(node);
        if (form == null) {
            form = new Node[width + 1];
            form[width] = node;
        }
        return form;
    }
}
