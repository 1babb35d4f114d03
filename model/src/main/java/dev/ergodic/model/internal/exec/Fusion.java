package dev.ergodic.model.internal.exec;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.LogAddExp;
import dev.ergodic.model.internal.expr.LogProduct;
import dev.ergodic.model.internal.expr.LogSum;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Ranges;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Sigmoid;
import dev.ergodic.model.internal.expr.Unary;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The last pass over the mathematics: joins a step with its only consumer where one kernel does both. */
final class Fusion implements Graphs.Rule {
    private static final int LONG = 16;

    private final Map<Node, Integer> uses = new HashMap<>();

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

    private boolean isOnlyUse(Node node, int input) {
        return uses.getOrDefault(node.input(input), 0) == 1;
    }

    @Override
    public Node apply(Node node, Node[] inputs) {
        Operation operation = node.operation();
        if (operation == Sigmoid.SOFTPLUS && node.size() >= LONG) {
            return Node.of(LogAddExp.OPERATION, inputs[0], Node.ZERO, inputs[1]);
        }
        if (operation == Reduction.SUM && isOnlyUse(node, 0) && inputs[0].size() >= LONG) {
            Node terms = inputs[0];
            if (Unary.Kind.LOG.made(terms)) {
                return Node.of(LogProduct.OPERATION, terms.input(0));
            }
            if (Unary.Kind.LOG1P.made(terms) && Ranges.isNonNegative(terms.input(0))) {
                return Node.of(LogSum.OF_ONE_PLUS, terms.input(0));
            }
        }
        for (int side = 0; side < 2 && Algebra.isAdditive(node); side++) {
            Node fused = isOnlyUse(node, side) ? fuseAddition(node, side, inputs[side], inputs[1 - side]) : null;
            if (fused != null) {
                return fused;
            }
        }
        return node.with(inputs);
    }

    private static @Nullable Node fuseAddition(Node node, int side, Node term, Node other) {
        boolean adds = node.operation() == Arithmetic.ADD;
        if (term.isScalar() != node.isScalar() || (!adds && (side == 1 || !other.isScalar() || node.size() < LONG))) {
            return null;
        }
        Node addend = adds ? other : Algebra.negate(other);
        if (term.operation() == Arithmetic.MULTIPLY
                && (!addend.isScalar() || term.input(0).isScalar())) {
            return Node.of(Arithmetic.MULTIPLY_ADD, term.input(0), term.input(1), addend);
        }
        // Scalars that are added in turn, like the constants of a density, are added to each other instead.
        if (term.operation() == Arithmetic.MULTIPLY_ADD
                && node.size() >= LONG
                && addend.isScalar()
                && term.input(2).isScalar()) {
            return term.with(term.input(0), term.input(1), Algebra.plus(term.input(2), addend));
        }
        return null;
    }
}
