package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Combination;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.SoftMaximumSum;
import dev.ergodic.model.internal.loop.ForwardBackward;
import dev.ergodic.model.internal.loop.ScalarChains;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The sequence of rewrites that turns the terms of a model into a cheap scalar. */
public final class Rewriter {
    /** Shorter sums are as cheap as anything that could replace them. */
    static final int MANY_ROWS = 16;

    /** In a term of a log density only the absolute error counts, unless its weight is beyond this. */
    private static final double LARGEST_WEIGHT = 1000;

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

    /** Returns the sum of every element of every term, as a function of the pools' variables. */
    public static Node total(List<Node> terms, Pools pools) {
        Node[] joined = pools.read(AlikeParts.splitTotals(AlikeParts.joinAlike(terms)));
        List<Node> sums = new ArrayList<>();
        for (Node term : simplify(ScalarChains.pack(joined))) {
            sums.add(Branches.sum(term));
        }
        Node total = Algebra.total(sums);
        Map<Node, Double> weights = weightsOfTerms(total);
        return Graphs.merge(Graphs.transform(new Node[] {total}, new Graphs.Rule() {
            @Override
            public Node apply(Node node, Node[] inputs) {
                Node shorter = compress(Hoisting.apply(node.with(inputs)));
                Double weight = weights.get(node);
                return weight == null ? shorter : SoftMaximumSum.replacing(shorter, LARGEST_WEIGHT / Math.abs(weight));
            }
        }))[0];
    }

    private static Map<Node, Double> weightsOfTerms(Node total) {
        Map<Node, Double> weights = new HashMap<>();
        if (total.operation() instanceof Combination combination) {
            for (int i = 0; i < total.arity(); i++) {
                weights.put(total.input(i), combination.weight(i));
            }
        } else {
            weights.put(Algebra.unscaled(total), Algebra.factor(total).values()[0]);
        }
        return weights;
    }

    private static Node compress(Node node) {
        if (ForwardBackward.isUnfolded(node) && node.input(2).size() >= MANY_ROWS) {
            Node folded = RowFolding.foldEmissions(node);
            return folded != null ? folded : node;
        }
        if (!(node.operation() instanceof Reduction) || node.input(0).size() < MANY_ROWS) {
            return node;
        }
        Node shorter = null;
        if (node.operation() == Reduction.DOT && node.input(0).equals(node.input(1))) {
            shorter = LeastSquares.reduce(node.input(0));
            shorter = shorter != null ? shorter : RowFolding.foldSquares(node.input(0));
        }
        shorter = shorter != null ? shorter : TwoWayTable.reduce(node);
        shorter = shorter != null ? shorter : RowFolding.fold(node);
        return shorter != null ? shorter : node;
    }
}
