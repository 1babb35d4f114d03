package dev.ergodic.model.internal.expr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks over graphs. Nothing here recurses, so the depth of a graph is unlimited. */
public final class Graphs {
    private Graphs() {}

    /** Builds the replacement of a node from the replacements of its inputs. */
    public interface Rule {
        Node apply(Node node, Node[] inputs);
    }

    /** Returns every node that the roots depend on, each after its inputs, in a reproducible order. */
    public static List<Node> order(Node... roots) {
        List<Node> order = new ArrayList<>();
        transformAll(roots, new Rule() {
            @Override
            public Node apply(Node node, Node[] inputs) {
                order.add(node);
                return node;
            }
        });
        return order;
    }

    /** Returns the replacements of the roots when {@code rule} is applied to every node but the leaves, inputs first. */
    public static Node[] transform(Node[] roots, Rule rule) {
        return transform(roots, rule, false);
    }

    /** Like {@link #transform}, but applies the rule to the leaves too. */
    public static Node[] transformAll(Node[] roots, Rule rule) {
        return transform(roots, rule, true);
    }

    /** Returns equivalent roots under which equal constants, and equal operations on equal inputs, are one node. */
    public static Node[] merge(Node... roots) {
        return transformAll(roots, new Merger());
    }

    private static Node[] transform(Node[] roots, Rule rule, boolean leavesToo) {
        Map<Node, Node> replacements = new HashMap<>();
        Visit visit = new Visit(Node.ZERO, roots.clone(), null);
        while (true) {
            if (visit.next < visit.inputs.length) {
                Node input = visit.inputs[visit.next];
                Node known = input.arity() == 0 && !leavesToo ? input : replacements.get(input);
                if (known != null) {
                    visit.inputs[visit.next++] = known;
                } else {
                    visit = new Visit(input, input.inputs(), visit);
                }
            } else if (visit.parent == null) {
                return visit.inputs;
            } else {
                Node replacement = rule.apply(visit.node, visit.inputs);
                replacements.put(visit.node, replacement);
                visit = visit.parent;
                visit.inputs[visit.next++] = replacement;
            }
        }
    }

    /** A node on the path from a root. Its inputs before {@code next} have been replaced. */
    private static final class Visit {
        final Node node;
        final Node[] inputs;
        final @Nullable Visit parent;
        int next;

        Visit(Node node, Node[] inputs, @Nullable Visit parent) {
            this.node = node;
            this.inputs = inputs;
            this.parent = parent;
        }
    }

    private static final class Merger implements Rule {
        private final Map<Key, Node> known = new HashMap<>();

        @Override
        public Node apply(Node node, Node[] inputs) {
            Node candidate = node.with(inputs);
            Node earlier = known.putIfAbsent(new Key(candidate, inputs), candidate);
            return earlier == null ? candidate : earlier;
        }
    }

    private static final class Key {
        private final Node node;
        private final Node[] inputs;

        Key(Node node, Node[] inputs) {
            this.node = node;
            this.inputs = inputs;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that
                    && Arrays.equals(inputs, that.inputs)
                    && node.shape().equals(that.node.shape())
                    && node.operation().equals(that.node.operation());
        }

        @Override
        public int hashCode() {
            return node.operation().hashCode() * 31 + Arrays.hashCode(inputs);
        }
    }
}
