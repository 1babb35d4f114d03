package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import org.jspecify.annotations.Nullable;

/** A node on its way onto a tape. It holds what would otherwise take a look-up for each of a million nodes. */
final class Step {
    final Node node;
    /** Null stands for a constant. */
    final @Nullable Step[] inputs;

    int layer;
    /** Whether anything outside its layer reads it. */
    boolean exported;
    /** Its register in the chain of its own layer. */
    int register;

    @Nullable
    Node replacement;

    Step(Node node) {
        this.node = node;
        inputs = new Step[node.arity()];
    }

    boolean isScalarWork() {
        return node.isScalar()
                && (node.operation() instanceof Pointwise
                        || (node.operation() instanceof Gather && !node.input(0).isScalar()));
    }
}
