package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Joins each long run of small variables, such as the parameters that a Java loop declares, into one. Left apart, each
 * would be a node in every pass, and an array to copy at every evaluation.
 */
public final class Pools implements Graphs.Rule {
    /** Leaves every variable as it is. */
    public static final Pools NONE = new Pools(new Node[0]);

    private final List<Node> variables = new ArrayList<>();
    /** For each variable that has been joined, its elements in its pool. */
    private final Map<Node, Node> parts = new HashMap<>();

    /** Takes variables that lie end to end. */
    public Pools(Node[] declared) {
        int from = 0;
        for (int to = 0; to <= declared.length; to++) {
            if (to == declared.length || !AlikeParts.isShort(declared[to])) {
                addRun(Arrays.asList(declared).subList(from, to));
                if (to < declared.length) {
                    variables.add(declared[to]);
                }
                from = to + 1;
            }
        }
    }

    private void addRun(List<Node> run) {
        if (run.size() < AlikeParts.MANY) {
            variables.addAll(run);
            return;
        }
        Node pool = Node.variable(Shape.vector(run.stream().mapToInt(Node::size).sum()));
        variables.add(pool);
        int offset = 0;
        for (Node variable : run) {
            parts.put(variable, Gather.range(pool, offset, variable.shape()));
            offset += variable.size();
        }
    }

    /** Returns the variables that take the place of the declared ones, with the same elements in the same order. */
    public Node[] variables() {
        return variables.toArray(new Node[0]);
    }

    /** Returns the roots in terms of {@link #variables}. */
    public Node[] read(Node... roots) {
        return parts.isEmpty() ? roots : Graphs.transformAll(roots, this);
    }

    @Override
    public Node apply(Node node, Node[] inputs) {
        if (inputs.length == 0) {
            return parts.getOrDefault(node, node);
        }
        if (node.isScalar() && node.operation() instanceof Gather element && parts.containsKey(node.input(0))) {
            int index = ((Gather) inputs[0].operation()).indices()[element.indices()[0]];
            return Gather.range(inputs[0].input(0), index, Shape.SCALAR);
        }
        return node.operation() instanceof Concat && inputs.length >= AlikeParts.MANY
                ? Concat.ofJoinedGathers(node.shape(), inputs)
                : node.with(inputs);
    }
}
