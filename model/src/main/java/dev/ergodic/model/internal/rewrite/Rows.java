package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Broadcast;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Table;
import dev.ergodic.model.internal.expr.Take;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An array seen as a function of data rows: element i is the same formula of scalars and of element i of some
 * <em>sources</em>. A source is a column of data, a gather, a data matrix times a vector, or any other array.
 */
public final class Rows {
    private final Node root;
    private final List<Node> formula = new ArrayList<>();
    private final List<Node> sources = new ArrayList<>();

    /** Analyses an array. */
    public Rows(Node root) {
        this.root = root;
        List<Node> order = Graphs.order(root);
        Set<Node> byRow = new HashSet<>();
        byRow.add(root);
        for (int i = order.size() - 1; i >= 0; i--) {
            Node node = order.get(i);
            if (node.isScalar() || !byRow.contains(node)) {
                continue;
            }
            boolean elementwise = node.operation() instanceof Pointwise || node.operation() instanceof Broadcast;
            (elementwise ? formula : sources).add(node);
            for (int j = 0; elementwise && j < node.arity(); j++) {
                byRow.add(node.input(j));
            }
        }
        Collections.reverse(formula);
    }

    List<Node> sources() {
        return sources;
    }

    /** Returns the vector of the given rows, computed from those rows of the data alone. */
    public Node select(int[] rows) {
        Shape shape = Shape.vector(rows.length);
        Map<Node, Node> selected = new HashMap<>();
        for (Node source : sources) {
            if (source.operation() instanceof Gather gather) {
                int[] indices = new int[rows.length];
                int[] all = gather.indices();
                boolean inOrder = shape.equals(source.input(0).shape());
                for (int i = 0; i < rows.length; i++) {
                    indices[i] = all[rows[i]];
                    inOrder &= indices[i] == i;
                }
                selected.put(source, inOrder ? source.input(0) : Gather.of(source.input(0), indices, shape));
            } else if (DataProduct.isByRow(source)) {
                Table table = ((DataProduct) source.operation()).table();
                selected.put(source, DataProduct.of(table.select(rows), source.input(0)));
            } else {
                selected.put(source, Gather.of(source, rows, shape));
            }
        }
        return rebuild(selected, shape);
    }

    /** Returns the vector of the rows that {@code rows} lists at each evaluation. */
    public Node select(Node rows) {
        Map<Node, Node> selected = new HashMap<>();
        for (Node source : sources) {
            if (source.operation() instanceof Gather gather) {
                Node indices = Node.constant(
                        Arrays.stream(gather.indices()).asDoubleStream().toArray());
                selected.put(source, Take.of(source.input(0), Take.of(indices, rows)));
            } else if (DataProduct.isByRow(source)) {
                selected.put(source, Node.of(source.operation(), source.input(0), rows));
            } else {
                selected.put(source, Take.of(source, rows));
            }
        }
        return rebuild(selected, rows.shape());
    }

    private Node rebuild(Map<Node, Node> selected, Shape shape) {
        for (Node node : formula) {
            boolean fills = node.operation() instanceof Broadcast;
            selected.put(node, fills ? Algebra.broadcast(node.input(0), shape) : node.with(selected));
        }
        return selected.getOrDefault(root, root);
    }
}
