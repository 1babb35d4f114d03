package dev.ergodic.model.internal.expr;

import java.util.IdentityHashMap;

/** Replaces nodes of a graph by others. */
public final class Substitution implements Graphs.Rule {
    private final IdentityHashMap<Node, Node> replacements;

    private Substitution(IdentityHashMap<Node, Node> replacements) {
        this.replacements = replacements;
    }

    /** Returns the roots as they are when each key of {@code replacements} gives way to its value. */
    public static Node[] apply(IdentityHashMap<Node, Node> replacements, Node... roots) {
        Node[] results = Graphs.transform(roots, new Substitution(replacements));
        for (int i = 0; i < results.length; i++) {
            results[i] = replacements.getOrDefault(roots[i], results[i]);
        }
        return results;
    }

    @Override
    public Node apply(Node node, Node[] inputs) {
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = replacements.getOrDefault(node.input(i), inputs[i]);
        }
        return node.with(inputs);
    }
}
