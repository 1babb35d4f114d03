package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Substitution;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Sums a {@code where} whose condition is data as two sums, each over its own rows. Censored and zero-inflated data then
 * pay for a tail only in the rows that need one, and each part is open to the other rewrites.
 */
final class Branches implements UnaryOperator<Node> {
    private static final int MANY_ROWS = 32;
    private static final int NESTING = 4;

    private final int depth;

    private Branches(int depth) {
        this.depth = depth;
    }

    /** Returns the sum of the elements. */
    static Node sum(Node term) {
        return Algebra.splitSum(term, new Branches(NESTING));
    }

    @Override
    public Node apply(Node part) {
        Node choice = Algebra.unscaled(part);
        if (depth == 0
                || choice.operation() != Logic.WHERE
                || !choice.input(0).isConstant()
                || choice.input(0).size() < MANY_ROWS) {
            return Algebra.sum(part);
        }
        return Algebra.times(Algebra.factor(part), Algebra.plus(side(choice, true), side(choice, false)));
    }

    private Node side(Node choice, boolean holds) {
        double[] condition = choice.input(0).values();
        int[] rows = new int[condition.length];
        int count = 0;
        for (int i = 0; i < condition.length; i++) {
            if ((condition[i] != 0) == holds) {
                rows[count++] = i;
            }
        }
        Node branch = choice.input(holds ? 1 : 2);
        if (count == 0 || branch.isScalar()) {
            return count == 0 ? Node.ZERO : Algebra.times(count, branch);
        }
        Node own = count == rows.length ? branch : new Rows(branch).select(Arrays.copyOf(rows, count));
        return Algebra.splitSum(hideUnread(own), new Branches(depth - 1));
    }

    /** An element that these rows do not gather may be NaN. A {@code where} kept it out of the gradient, and must still. */
    private static Node hideUnread(Node rows) {
        Map<Node, Node> hidden = new HashMap<>();
        for (Node source : new Rows(rows).sources()) {
            if (source.operation() instanceof Gather gather && source.input(0).arity() > 0) {
                Node from = source.input(0);
                double[] read = new double[from.size()];
                int unread = read.length;
                for (int index : gather.indices()) {
                    unread -= read[index] == 0 ? 1 : 0;
                    read[index] = 1;
                }
                if (unread > 0) {
                    hidden.put(
                            source,
                            source.with(Node.of(Logic.WHERE, Node.constant(from.shape(), read), from, Node.ZERO)));
                }
            }
        }
        return hidden.isEmpty() ? rows : Substitution.apply(hidden, rows)[0];
    }
}
