package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Combination;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.SoftMaximumSum;
import dev.ergodic.model.internal.loop.ScalarChains;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The sequence of rewrites that turns the terms of a model into a cheap scalar. */
public final class Rewriter {
    /** Shorter sums are as cheap as anything that could replace them. */
    private static final int MANY_ROWS = 16;

    private static final double LARGEST_PLAIN_WEIGHT = 1000;

    private Rewriter() {}

    /** Returns equivalent roots in the normal form of {@link Algebra}. */
    public static Node[] simplify(Node... roots) {
        return Graphs.transform(Graphs.merge(roots), new Graphs.Rule() {
            @Override
            public Node apply(Node node, Node[] inputs) {
                return node.operation().simplify(node, inputs);
            }
        });
    }

    /** Returns the sum of every element of every term. */
    public static Node total(List<Node> terms) {
        List<Node> sums = new ArrayList<>();
        for (Node term : simplify(ScalarChains.pack(terms.toArray(new Node[0])))) {
            sums.add(Branches.sum(term));
        }
        Node total = Algebra.total(sums);
        Set<Node> plain = plainTerms(total);
        return Graphs.merge(Graphs.transform(new Node[] {total}, new Graphs.Rule() {
            @Override
            public Node apply(Node node, Node[] inputs) {
                Node shorter = compress(Hoisting.apply(node.with(inputs)));
                return plain.contains(node) ? SoftMaximumSum.replacing(shorter) : shorter;
            }
        }))[0];
    }

    /** Returns the terms of a log density whose absolute error is all that counts, since nothing magnifies it. */
    private static Set<Node> plainTerms(Node total) {
        Set<Node> plain = new HashSet<>();
        if (total.operation() instanceof Combination combination) {
            for (int i = 0; i < total.arity(); i++) {
                if (Math.abs(combination.weight(i)) <= LARGEST_PLAIN_WEIGHT) {
                    plain.add(total.input(i));
                }
            }
        } else if (Math.abs(Algebra.factor(total).values()[0]) <= LARGEST_PLAIN_WEIGHT) {
            plain.add(Algebra.unscaled(total));
        }
        return plain;
    }

    private static Node compress(Node node) {
        if (!(node.operation() instanceof Reduction) || node.input(0).size() < MANY_ROWS) {
            return node;
        }
        Node shorter = null;
        if (node.operation() == Reduction.DOT && node.input(0) == node.input(1)) {
            shorter = LeastSquares.reduce(node.input(0));
            shorter = shorter != null ? shorter : RowFolding.foldSquares(node.input(0));
        }
        shorter = shorter != null ? shorter : RowFolding.fold(node);
        return shorter != null ? shorter : node;
    }
}
