package dev.ergodic.model.internal.exec;

import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Divides a graph into the work that depends on some varying inputs, and the work that can be done once beforehand. */
public final class Split {
    /** A longer array is computed again each time, block by block, so that memory does not grow with the data. */
    private static final int LONGEST_KEPT = 1 << 18;

    private final Map<Node, Node> kept = new LinkedHashMap<>();
    /** The nodes that belong to the repeated work, as they are there. */
    private final Map<Node, Node> moved = new HashMap<>();

    private final Node[] roots;

    public Split(Node[] varying, Node[] results) {
        for (Node input : varying) {
            moved.put(input, input);
        }
        roots = Graphs.merge(results);
        for (Node node : Graphs.order(roots)) {
            visit(node);
        }
        Arrays.setAll(roots, i -> inRepeated(roots[i]));
    }

    /** Returns the values to compute once. */
    public Node[] kept() {
        return kept.keySet().toArray(new Node[0]);
    }

    /** Returns the variables that stand for those values. */
    public Node[] placeholders() {
        return kept.values().toArray(new Node[0]);
    }

    /** Returns the results, in terms of the placeholders and the varying inputs. */
    public Node[] results() {
        return roots.clone();
    }

    private void visit(Node node) {
        boolean repeats = node.arity() > 0 && node.size() > LONGEST_KEPT;
        for (int i = 0; i < node.arity(); i++) {
            repeats |= moved.containsKey(node.input(i));
        }
        if (repeats) {
            moved.put(node, onRepeatedInputs(node));
        }
    }

    private Node onRepeatedInputs(Node node) {
        Node[] inputs = node.inputs();
        int partner = node.operation().partner(node);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = i == partner ? onRepeatedInputs(inputs[i]) : inRepeated(inputs[i]);
        }
        return node.with(inputs);
    }

    private Node inRepeated(Node node) {
        Node own = node.isConstant() ? node : moved.get(node);
        return own != null ? own : kept.computeIfAbsent(node, _ -> Node.variable(node.shape()));
    }
}
