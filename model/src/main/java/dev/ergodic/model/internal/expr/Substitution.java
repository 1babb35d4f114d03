package dev.ergodic.model.internal.expr;

import java.util.Map;

/** Replaces nodes of a graph by others. */
public final class Substitution implements Graphs.Rule {
    private final Map<Node, Node> replacements;

    private Substitution(Map<Node, Node> replacements) {
        this.replacements = replacements;
    }

    /** Returns the roots as they are when each key of {@code replacements} gives way to its value. */
    public static Node[] apply(Map<Node, Node> replacements, Node... roots) {
        return Graphs.transformAll(roots, new Substitution(replacements));
    }

    @Override
    public Node apply(Node node, Node[] inputs) {
        Node replacement = replacements.get(node);
        return replacement != null ? replacement : node.with(inputs);
    }
}
