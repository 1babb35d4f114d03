package dev.ergodic.model.internal.expr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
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
        IdentityHashMap<Node, Node> seen = new IdentityHashMap<>();
        Node[] path = new Node[32];
        int[] nextInput = new int[32];
        for (Node root : roots) {
            int top = seen.put(root, root) == null ? 0 : -1;
            path[0] = root;
            nextInput[0] = 0;
            while (top >= 0) {
                Node node = path[top];
                if (nextInput[top] == node.arity()) {
                    order.add(node);
                    top--;
                    continue;
                }
                Node input = node.input(nextInput[top]++);
                if (seen.put(input, input) == null) {
                    if (++top == path.length) {
                        path = Arrays.copyOf(path, 2 * top);
                        nextInput = Arrays.copyOf(nextInput, 2 * top);
                    }
                    path[top] = input;
                    nextInput[top] = 0;
                }
            }
        }
        return order;
    }

    /** Returns the replacements of the roots when {@code rule} is applied to every node but the leaves, inputs first. */
    public static Node[] transform(Node[] roots, Rule rule) {
        return transform(roots, rule, false);
    }

    /** Returns equivalent roots under which equal constants, and equal operations on equal inputs, are one node. */
    public static Node[] merge(Node... roots) {
        return transform(roots, new Merger(), true);
    }

    private static Node[] transform(Node[] roots, Rule rule, boolean leavesToo) {
        List<Node> order = order(roots);
        IdentityHashMap<Node, Node> changed = new IdentityHashMap<>();
        for (Node node : order) {
            if (node.arity() > 0 || leavesToo) {
                Node[] inputs = new Node[node.arity()];
                for (int i = 0; i < inputs.length; i++) {
                    inputs[i] = changed.getOrDefault(node.input(i), node.input(i));
                }
                Node replacement = rule.apply(node, inputs);
                if (replacement != node) {
                    changed.put(node, replacement);
                }
            }
        }
        Node[] results = new Node[roots.length];
        for (int i = 0; i < roots.length; i++) {
            results[i] = changed.getOrDefault(roots[i], roots[i]);
        }
        return results;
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
