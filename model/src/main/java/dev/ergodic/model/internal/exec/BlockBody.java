package dev.ergodic.model.internal.exec;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Broadcast;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The work of a {@link BlockLoop} on one block of a given length. */
final class BlockBody {
    /** The nodes outside the loop that it reads. They are the program's inputs, followed by the block's number. */
    final List<Node> operands = new ArrayList<>();

    /** Gives for each sum the block's share or, where the loop itself adds up the rows, their values. */
    final Program program;

    final int length;

    private final Shape shape;
    private final Node block = Node.variable(Shape.SCALAR);
    private final List<Node> variables = new ArrayList<>();
    private final Map<Node, Node> wholes = new HashMap<>();
    private final Map<Node, Node> parts = new HashMap<>();

    BlockBody(int length, List<Node> rowWork, Node[] sums) {
        this.length = length;
        shape = Shape.vector(length);
        for (Node node : rowWork) {
            Node part;
            if (node.operation() instanceof Pointwise) {
                part = onParts(node);
            } else if (node.operation() instanceof Broadcast) {
                part = Algebra.broadcast(whole(node.input(0)), shape);
            } else {
                part = Node.of(new Window(node.operation(), shape), whole(node.input(0)), block);
            }
            parts.put(node, part);
        }
        Node[] results = new Node[sums.length];
        for (int i = 0; i < sums.length; i++) {
            boolean byLoop = sums[i].operation() instanceof Scatter || sums[i].operation() instanceof DataProduct;
            results[i] = byLoop ? part(sums[i].input(0)) : onParts(sums[i]);
        }
        variables.add(block);
        program = new Program(variables, results);
    }

    static boolean computesByRow(Node node) {
        Operation operation = node.operation();
        return !node.isScalar()
                && (operation instanceof Pointwise
                        || operation instanceof Broadcast
                        || operation instanceof Gather
                        || DataProduct.isByRow(node));
    }

    private Node onParts(Node node) {
        Node[] inputs = new Node[node.arity()];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = node.input(i).isScalar() ? whole(node.input(i)) : part(node.input(i));
        }
        return Node.of(node.operation(), inputs);
    }

    private Node part(Node node) {
        Node part = parts.get(node);
        if (part == null) {
            part = Node.of(new Window(null, shape), whole(node), block);
            parts.put(node, part);
        }
        return part;
    }

    private Node whole(Node node) {
        Node variable = wholes.get(node);
        if (variable == null) {
            variable = Node.variable(node.shape());
            wholes.put(node, variable);
            variables.add(variable);
            operands.add(node);
        }
        return variable;
    }

    /** One block of a gather, of a data matrix times a vector or, with no such source, of the input itself. */
    private static final class Window extends Operation {
        private final @Nullable Operation source;
        private final Shape shape;

        Window(@Nullable Operation source, Shape shape) {
            this.source = source;
            this.shape = shape;
        }

        @Override
        public Shape shape(Node[] inputs) {
            return shape;
        }

        @Override
        public void evaluate(double[][] in, double[] out) {
            int block = (int) in[1][0];
            if (source instanceof Gather gather) {
                gather.positions().gather(in[0], block * Table.BLOCK, out);
            } else if (source instanceof DataProduct product) {
                product.table().times(block, in[0], out);
            } else {
                System.arraycopy(in[0], block * Table.BLOCK, out, 0, out.length);
            }
        }

        @Override
        public boolean keepsNoArrays() {
            return true;
        }

        @Override
        public Node adjoint(Node node, int input, Node adjoint) {
            throw new AssertionError("derivatives are taken before blocking");
        }
    }
}
