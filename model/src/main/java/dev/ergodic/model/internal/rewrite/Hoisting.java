package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.BitSet;

/** Computes a function of gathered values before the gather, once for each group rather than once for each row. */
final class Hoisting {
    private Hoisting() {}

    /** Returns f(a, b)[g] for f(a[g], b[g]), or else {@code node}. */
    static Node apply(Node node) {
        if (!(node.operation() instanceof Pointwise)
                || node.isScalar()
                || !Algebra.unscaled(node).equals(node)) {
            return node;
        }
        Node first = null;
        for (int i = 0; i < node.arity(); i++) {
            Node input = Algebra.unscaled(node.input(i));
            if (input.isScalar()) {
                continue;
            }
            first = first == null ? input : first;
            if (!(input.operation() instanceof Gather)
                    || 2 * input.input(0).size() > node.size()
                    || !input.input(0).shape().equals(first.input(0).shape())
                    || !input.operation().equals(first.operation())) {
                return node;
            }
        }
        if (first == null || !readsEveryElement(first)) {
            return node;
        }
        Node[] byGroup = new Node[node.arity()];
        for (int i = 0; i < byGroup.length; i++) {
            Node input = node.input(i);
            byGroup[i] = input.isScalar()
                    ? input
                    : Algebra.times(
                            Algebra.factor(input), Algebra.unscaled(input).input(0));
        }
        return first.with(node.operation().simplify(node, byGroup));
    }

    /** An element that no row reads may be outside the function's domain, and would spoil the gradient. */
    private static boolean readsEveryElement(Node gather) {
        BitSet read = new BitSet();
        for (int index : ((Gather) gather.operation()).indices()) {
            read.set(index);
        }
        return read.cardinality() == gather.input(0).size();
    }
}
