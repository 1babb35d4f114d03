package dev.ergodic.model.internal.rewrite;

import static dev.ergodic.model.internal.expr.Algebra.*;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Unary;
import dev.ergodic.model.internal.loop.ForwardBackward;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes rows that repeat only once, with a weight. Each method returns null if too few rows repeat. */
final class RowFolding {
    private static final int DEPTH = 6;

    private RowFolding() {}

    /** Folds a sum or a dot product. A constant factor need not repeat: it is added up within the groups. */
    static @Nullable Node fold(Node reduction) {
        Node terms = reduction.input(0);
        Node weights = null;
        if (reduction.operation() == Reduction.DOT) {
            Node other = reduction.input(1);
            weights = terms.isConstant() ? terms : other.isConstant() ? other : null;
            terms = terms.isConstant() ? other : other.isConstant() ? terms : times(terms, other);
        }
        Rows rows = new Rows(terms);
        RowGroups groups = RowGroups.of(rows.sources(), terms.size());
        if (groups == null) {
            return null;
        }
        return sum(
                times(weights == null ? groups.sizes() : groups.sums(weights), rows.select(groups.representatives())));
    }

    /** Folds the times of a hidden Markov model: counts and categories have few distinct emission densities. */
    static @Nullable Node foldEmissions(Node likelihood) {
        int times = likelihood.input(2).size();
        Node[] inputs = new Node[likelihood.arity() - 1];
        List<Node> sources = new ArrayList<>();
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = likelihood.input(i);
            if (i >= 2) {
                sources.addAll(new Rows(inputs[i]).sources());
            }
        }
        RowGroups groups = RowGroups.of(sources, times);
        if (groups == null) {
            return null;
        }
        for (int i = 2; i < inputs.length; i++) {
            inputs[i] = new Rows(inputs[i]).select(groups.representatives());
        }
        int[] symbols = new int[times];
        for (int t = 0; t < times; t++) {
            symbols[t] = groups.groupOf(t);
        }
        return ForwardBackward.logLikelihood(inputs, symbols);
    }

    /**
     * Folds Σ(c + f)², where the constant c may differ in every row but f repeats, into Σ n·(mean c + f)² over the
     * groups, plus the squares of c about its group means.
     */
    static @Nullable Node foldSquares(Node residuals) {
        Node[] parts = {Node.ZERO, Node.ZERO};
        separate(residuals, Node.ONE, DEPTH, parts);
        Node constant = parts[0];
        if (constant.isScalar()) {
            return null;
        }
        Rows rows = new Rows(broadcast(parts[1], residuals.shape()));
        RowGroups groups = RowGroups.of(rows.sources(), residuals.size());
        if (groups == null) {
            return null;
        }
        Node sizes = groups.sizes();
        Node means = Node.of(Arithmetic.DIVIDE, groups.sums(constant), sizes);
        Node within = sum(square(minus(constant, groups.spread(means, constant.shape()))));
        Node between = times(Unary.Kind.SQRT.of(sizes), plus(means, rows.select(groups.representatives())));
        return plus(sum(square(between)), within);
    }

    /** Adds the constant terms of a sum to {@code parts[0]} and the others to {@code parts[1]}. */
    private static void separate(Node node, Node sign, int depth, Node[] parts) {
        if (depth > 0 && !node.isScalar() && isAdditive(node)) {
            separate(node.input(0), sign, depth - 1, parts);
            separate(node.input(1), node.operation() == Arithmetic.ADD ? sign : negate(sign), depth - 1, parts);
        } else {
            int part = node.isConstant() ? 0 : 1;
            Node signed = times(sign, node);
            boolean bothNegative = factor(parts[part]).is(-1) && factor(signed).is(-1);
            parts[part] =
                    bothNegative ? negate(plus(unscaled(parts[part]), unscaled(signed))) : plus(parts[part], signed);
        }
    }
}
