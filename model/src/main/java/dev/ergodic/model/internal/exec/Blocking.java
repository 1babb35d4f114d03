package dev.ergodic.model.internal.exec;

import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.LogProduct;
import dev.ergodic.model.internal.expr.LogSum;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.SoftMaximumSum;
import dev.ergodic.model.internal.expr.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Moves sums over many rows, with the work on those rows that nothing else needs, into {@link BlockLoop}s. Sums over
 * the same number of rows share a loop unless one needs the result of the other.
 */
final class Blocking {
    /** The stage of a node that is computed whole. */
    private static final int WHOLE = -1;

    /** The most sums over many rows that lie on one path to a node, itself included. */
    private final Map<Node, Integer> depths = new HashMap<>();
    /** For an array that is computed in a loop, the depth of that loop's sums. */
    private final Map<Node, Integer> stages = new HashMap<>();

    private final Map<Node, Node> replaced = new HashMap<>();

    private Blocking() {}

    static Node[] apply(Node[] roots) {
        List<Node> order = Graphs.order(roots);
        for (Node node : order) {
            if (isLongSum(node)) {
                return new Blocking().rebuild(order, roots);
            }
        }
        return roots;
    }

    private static boolean isLongSum(Node node) {
        Operation operation = node.operation();
        boolean sums = operation instanceof Reduction
                || operation instanceof LogSum
                || operation instanceof LogProduct
                || operation instanceof SoftMaximumSum
                || operation instanceof Scatter
                || DataProduct.isSumOfRows(node);
        return sums && rowsOf(node) > Table.BLOCK;
    }

    private static int rowsOf(Node sum) {
        return sum.input(sum.arity() - 1).size();
    }

    private Node[] rebuild(List<Node> order, Node[] roots) {
        List<List<Node>> byDepth = new ArrayList<>();
        for (Node node : order) {
            int depth = 0;
            for (int i = 0; i < node.arity(); i++) {
                depth = Math.max(depth, depths.getOrDefault(node.input(i), 0));
            }
            depth += isLongSum(node) ? 1 : 0;
            depths.put(node, depth);
            if (depth == byDepth.size()) {
                byDepth.add(new ArrayList<>());
            }
            byDepth.get(depth).add(node);
        }
        assignStages(order, roots);
        for (int depth = 0; depth < byDepth.size(); depth++) {
            replaceSums(order, byDepth.get(depth), depth);
            for (Node node : byDepth.get(depth)) {
                if (node.arity() > 0 && !isLongSum(node) && stageOf(node) == WHOLE) {
                    replaced.put(node, node.with(replaced));
                }
            }
        }
        Node[] results = new Node[roots.length];
        for (int i = 0; i < results.length; i++) {
            results[i] = replaced.getOrDefault(roots[i], roots[i]);
        }
        return results;
    }

    private int stageOf(Node node) {
        return stages.getOrDefault(node, WHOLE);
    }

    /** An array goes into a loop if it can be computed row by row and all its consumers are in that loop. */
    private void assignStages(List<Node> order, Node[] roots) {
        for (Node root : roots) {
            stages.put(root, WHOLE);
        }
        for (int k = order.size() - 1; k >= 0; k--) {
            Node node = order.get(k);
            int offered = isLongSum(node)
                    ? depths.getOrDefault(node, 0)
                    : node.operation() instanceof Pointwise ? stageOf(node) : WHOLE;
            for (int i = 0; i < node.arity(); i++) {
                Node input = node.input(i);
                boolean agrees = BlockBody.computesByRow(input) && stages.getOrDefault(input, offered) == offered;
                stages.put(input, agrees ? offered : WHOLE);
            }
        }
    }

    private void replaceSums(List<Node> order, List<Node> candidates, int depth) {
        Map<Integer, List<Node>> byRows = new LinkedHashMap<>();
        for (Node node : candidates) {
            if (isLongSum(node)) {
                List<Node> sums = byRows.getOrDefault(rowsOf(node), new ArrayList<>());
                sums.add(node);
                byRows.put(rowsOf(node), sums);
            }
        }
        for (Map.Entry<Integer, List<Node>> group : byRows.entrySet()) {
            List<Node> rowWork = new ArrayList<>();
            for (Node node : order) {
                if (node.size() == group.getKey() && stageOf(node) == depth) {
                    rowWork.add(node);
                }
            }
            Node[] sums = group.getValue().toArray(new Node[0]);
            Node loop = BlockLoop.of(group.getKey(), rowWork, sums, replaced);
            int offset = 0;
            for (Node sum : sums) {
                replaced.put(sum, Gather.range(loop, offset, sum.shape()));
                offset += sum.size();
            }
        }
    }
}
