package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.LinearRecurrence;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Opaque;
import dev.ergodic.model.internal.expr.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the operations that work through a whole series at once, and so have no form for a minibatch of its rows. */
public final class Sequential {
    private Sequential() {}

    /**
     * Checks that a minibatch of the given terms can be computed without a pass over most of their rows.
     *
     * @throws UnsupportedOperationException naming the operation, if it cannot
     */
    public static void requireIndependentRows(List<Node> terms, int rowCount) {
        String culprit = null;
        int longest = Math.max(1, rowCount / 2);
        for (Node node : Graphs.order(ScalarChains.pack(terms.toArray(new Node[0])))) {
            String name = name(node.operation());
            if (name != null && node.size() > longest) {
                culprit = name;
                longest = node.size();
            }
        }
        if (culprit != null) {
            throw new UnsupportedOperationException("this method works on minibatches, but the model uses " + culprit
                    + ", which needs all rows at once: use a method for the whole data, such as Nuts");
        }
    }

    private static @Nullable String name(Operation operation) {
        return switch (operation) {
            case Scan _, CoupledRecurrence _, LinearRecurrence _ -> "a scan or a cumulative sum";
            case ForwardBackward _ -> "a hidden Markov model";
            case Chain _ -> "a Java loop whose rows are not all one formula of their own data";
            case Opaque opaque -> opaque.name();
            default -> null;
        };
    }
}
