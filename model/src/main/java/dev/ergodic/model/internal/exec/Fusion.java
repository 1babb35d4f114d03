package dev.ergodic.model.internal.exec;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Sigmoid;
import java.util.IdentityHashMap;

/** The last pass before execution: joins a step with its only consumer where one kernel does both. */
final class Fusion implements Graphs.Rule {
    private static final int LONG_SUM = 16;

    private final IdentityHashMap<Node, Integer> uses = new IdentityHashMap<>();

    private Fusion() {}

    static Node[] apply(Node[] roots) {
        Fusion fusion = new Fusion();
        for (Node root : roots) {
            fusion.use(root);
        }
        for (Node node : Graphs.order(roots)) {
            for (int i = 0; i < node.arity(); i++) {
                fusion.use(node.input(i));
            }
        }
        return Graphs.transform(roots, fusion);
    }

    private void use(Node node) {
        uses.put(node, uses.getOrDefault(node, 0) + 1);
    }

    private boolean isOnlyUse(Node node, int input, Operation operation) {
        return node.input(input).operation() == operation && uses.getOrDefault(node.input(input), 0) == 1;
    }

    @Override
    public Node apply(Node node, Node[] inputs) {
        if (node.operation() == Reduction.SUM && isOnlyUse(node, 0, Sigmoid.SOFTPLUS) && inputs[0].size() >= LONG_SUM) {
            return Node.of(Reduction.SOFTPLUS_SUM, inputs[0].input(0), inputs[0].input(1));
        }
        for (int side = 0; side < 2 && node.operation() == Arithmetic.ADD; side++) {
            Node product = inputs[side];
            Node addend = inputs[1 - side];
            if (isOnlyUse(node, side, Arithmetic.MULTIPLY)
                    && product.isScalar() == node.isScalar()
                    && (!addend.isScalar() || product.input(0).isScalar())) {
                return Node.of(Arithmetic.MULTIPLY_ADD, product.input(0), product.input(1), addend);
            }
        }
        return node.with(inputs);
    }
}
