package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Broadcast;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Extreme;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.LinearRecurrence;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.Table;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Spells out a formula on small arrays element by element, so that it has only scalar operations. */
public final class Elements {
    /** Beyond so many scalar operations, the array kernels are faster. */
    private static final int MAX_WORK = 2000;

    /** Up to this length, the work on an array costs no more than the call to its kernel, which need not be compiled. */
    private static final int SMALL = 8;
    /** The same for products and recurrences, which do more for each element or spell out its predecessors. */
    private static final int TINY = 3;

    private final Map<Node, Node[]> spelled = new HashMap<>();

    private Elements() {}

    /** Returns the elements of {@code root} in terms of scalar placeholders, or null if they cannot be spelled out. */
    static Node @Nullable [] of(Node root, Node[] placeholders) {
        Elements elements = new Elements();
        long work = 0;
        for (Node node : new Dependents(placeholders, root).inside) {
            Operation operation = node.operation();
            boolean product = operation instanceof MatrixProduct || operation instanceof DataProduct;
            work += (long) node.size()
                    * (product ? node.input(node.arity() - 1).shape().rows() : 1);
            Node[] result = work > MAX_WORK ? null : elements.spell(node);
            if (result == null) {
                return null;
            }
            elements.spelled.put(node, result);
        }
        Node[] result = new Node[root.size()];
        for (int i = 0; i < result.length; i++) {
            result[i] = elements.get(root, i);
        }
        return result;
    }

    /** Returns equivalent roots, which must not be differentiated, with the work on small arrays spelled out. */
    public static Node[] ofSmallArrays(Node[] roots) {
        Elements elements = new Elements();
        return Graphs.transform(roots, new Graphs.Rule() {
            @Override
            public Node apply(Node original, Node[] inputs) {
                Node node = original.with(inputs);
                Node[] parts = !isSmall(node)
                        ? null
                        : node.operation() instanceof Extreme extreme
                                ? elements.largest(node, extreme)
                                : elements.spell(node);
                return parts == null ? node : Concat.of(node.shape(), parts);
            }
        });
    }

    private static boolean isSmall(Node node) {
        boolean moves = node.operation() instanceof Gather;
        boolean product = node.operation() instanceof MatrixProduct || node.operation() instanceof DataProduct;
        int limit = product ? TINY : SMALL;
        boolean small = node.arity() > 0 && node.size() > 0 && node.size() <= limit;
        int longest = node.operation() instanceof MatrixProduct ? TINY * TINY : limit;
        for (int i = 0; small && i < node.arity(); i++) {
            small = moves || (node.input(i).size() > 0 && node.input(i).size() <= longest);
        }
        return small && !(node.isScalar() && node.operation() instanceof Pointwise);
    }

    private Node[] largest(Node node, Extreme extreme) {
        Node[] result = new Node[node.size()];
        for (int i = 0; i < result.length; i++) {
            Node[] run = new Node[extreme.width()];
            for (int k = 0; k < run.length; k++) {
                run[k] = get(node.input(0), i * run.length + k);
            }
            result[i] = extreme.ofScalars(run);
        }
        return result;
    }

    private Node get(Node node, int index) {
        Node[] known = spelled.get(node);
        if (known != null) {
            return known[node.isScalar() ? 0 : index];
        }
        if (node.isScalar()) {
            return node;
        }
        if (node.operation() instanceof Concat concat
                && node.input(concat.partOf(index)).isScalar()) {
            return node.input(concat.partOf(index));
        }
        return Gather.range(node, index, Shape.SCALAR);
    }

    private Node @Nullable [] spell(Node node) {
        Node[] result = new Node[node.size()];
        for (int i = 0; i < result.length; i++) {
            Node element = element(node, i);
            if (element == null) {
                return null;
            }
            result[i] = element;
        }
        return result;
    }

    private @Nullable Node element(Node node, int index) {
        Operation operation = node.operation();
        Node first = node.input(0);
        if (operation instanceof Pointwise) {
            Node[] inputs = new Node[node.arity()];
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = get(node.input(i), index);
            }
            return Node.of(operation, inputs);
        } else if (operation instanceof Gather gather) {
            return get(first, gather.indices()[index]);
        } else if (operation instanceof Concat concat) {
            int part = concat.partOf(index);
            return get(node.input(part), index - concat.offset(part));
        } else if (operation instanceof Broadcast) {
            return get(first, 0);
        }
        Node sum = Node.ZERO;
        if (operation == Reduction.SUM) {
            for (int i = 0; i < first.size(); i++) {
                sum = Algebra.plus(sum, get(first, i));
            }
        } else if (operation == Reduction.DOT) {
            for (int i = 0; i < first.size(); i++) {
                sum = plusProduct(sum, get(first, i), get(node.input(1), i));
            }
        } else if (operation instanceof Scatter scatter) {
            for (int i = 0; i < first.size(); i++) {
                sum = scatter.indices()[i] == index ? Algebra.plus(sum, get(first, i)) : sum;
            }
        } else if (operation instanceof LinearRecurrence && node.size() <= TINY) {
            int step = operation == LinearRecurrence.FORWARD ? 1 : -1;
            int t = step == 1 ? 0 : node.size() - 1;
            for (sum = get(node.input(1), t); t != index; t += step) {
                sum = plusProduct(get(node.input(1), t + step), get(first, Math.min(t, t + step)), sum);
            }
        } else if (operation instanceof MatrixProduct product) {
            for (int k = 0; k < product.inner(); k++) {
                sum = plusProduct(
                        sum, get(first, product.leftIndex(index, k)), get(node.input(1), product.rightIndex(index, k)));
            }
        } else if (DataProduct.isByRow(node)) {
            Table table = ((DataProduct) operation).table();
            for (int k = 0; k < table.width(); k++) {
                sum = plusProduct(sum, Node.constant(table.get(index, k)), get(first, k));
            }
        } else {
            return null;
        }
        return sum;
    }

    private static Node plusProduct(Node sum, Node a, Node b) {
        return a.is(0) || b.is(0) ? sum : Algebra.plus(sum, Algebra.times(a, b));
    }
}
