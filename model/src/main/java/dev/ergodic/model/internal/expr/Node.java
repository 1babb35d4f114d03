package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** An immutable operation applied to other nodes. A node equals only itself. */
public final class Node {
    static final Node[] NONE = {};
    private static final AtomicInteger MADE = new AtomicInteger();

    public static final Node ZERO = constant(0);
    public static final Node ONE = constant(1);
    public static final Node MINUS_ONE = constant(-1);

    private final Operation operation;
    private final Node[] inputs;
    private final Shape shape;
    /** Nodes that are made together are visited together, and so find their entries in a large map close together. */
    private final transient int serial = MADE.getAndIncrement();

    private Node(Operation operation, Node[] inputs, Shape shape) {
        this.operation = operation;
        this.inputs = inputs;
        this.shape = shape;
    }

    /** Applies an operation. If every input is constant the result is computed now, and is a constant too. */
    public static Node of(Operation operation, Node... inputs) {
        Node node = new Node(operation, inputs, operation.shape(inputs));
        for (Node input : inputs) {
            if (!input.isConstant()) {
                return node;
            }
        }
        double[][] in = new double[inputs.length][];
        for (int i = 0; i < in.length; i++) {
            in[i] = inputs[i].values();
        }
        double[] out = new double[node.size()];
        operation.bind(node, in, out, new Instruction[in.length]).run();
        return constant(node.shape, out);
    }

    public static Node constant(double value) {
        return constant(Shape.SCALAR, new double[] {value});
    }

    /** Returns a constant vector that owns {@code values}. */
    public static Node constant(double[] values) {
        return constant(Shape.vector(values.length), values);
    }

    /** Returns a constant that owns {@code values}. */
    public static Node constant(Shape shape, double[] values) {
        return new Node(new Leaf(values, null), NONE, shape);
    }

    /** Returns a constant matrix, whose values are laid out row after row only if they are asked for. */
    public static Node constant(Table table) {
        return new Node(new Leaf(null, table), NONE, Shape.matrix(table.rows(), table.width()));
    }

    /** Returns a new placeholder, whose value is supplied at each evaluation. */
    public static Node variable(Shape shape) {
        return new Node(new Leaf(null, null), NONE, shape);
    }

    /** Returns the nodes of both arrays, end to end. */
    public static Node[] join(Node[] first, Node... second) {
        Node[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    public Operation operation() {
        return operation;
    }

    public int arity() {
        return inputs.length;
    }

    public Node input(int index) {
        return inputs[index];
    }

    public Shape shape() {
        return shape;
    }

    public int size() {
        return shape.size();
    }

    public boolean isScalar() {
        return shape.isScalar();
    }

    public boolean isConstant() {
        return operation instanceof Leaf leaf && (leaf.values != null || leaf.table != null);
    }

    /** Returns whether this is the scalar constant {@code value}. */
    public boolean is(double value) {
        return isScalar() && isConstant() && values()[0] == value;
    }

    /** Returns the values of a constant, which must not be changed. */
    public double[] values() {
        Leaf leaf = (Leaf) operation;
        return leaf.values != null ? leaf.values : leaf.flattened();
    }

    /** Returns a constant matrix as a table. */
    Table table() {
        Table table = ((Leaf) operation).table;
        return table != null ? table : Table.ofFlat(values(), shape.rows(), shape.columns());
    }

    /** Returns one column of a matrix if it is stored as a table, or else null. */
    public @Nullable Node storedColumn(int column) {
        return operation instanceof Leaf leaf && leaf.table != null ? constant(leaf.table.column(column)) : null;
    }

    /** Returns a copy of the inputs. */
    public Node[] inputs() {
        return inputs.length == 0 ? NONE : inputs.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return serial;
    }

    /** Returns this operation with each input replaced by what a map has for it, if anything. */
    public Node with(Map<Node, Node> replacements) {
        Node[] others = inputs();
        for (int i = 0; i < others.length; i++) {
            others[i] = replacements.getOrDefault(others[i], others[i]);
        }
        return with(others);
    }

    /** Returns this operation applied to other inputs, or this very node if they are the same. */
    public Node with(Node... others) {
        return Arrays.equals(inputs, others) ? this : of(operation, others);
    }

    /** A constant, or a variable if it has neither values nor a table. */
    private static final class Leaf extends Operation {
        private final double @Nullable [] values;

        private final @Nullable Table table;
        private double @Nullable [] flattened;

        Leaf(double @Nullable [] values, @Nullable Table table) {
            this.values = values;
            this.table = table;
        }

        synchronized double[] flattened() {
            if (flattened == null) {
                flattened = Objects.requireNonNull(table).flat();
            }
            return flattened;
        }

        @Override
        public Shape shape(Node[] inputs) {
            throw new AssertionError("a leaf is not applied");
        }

        @Override
        public @Nullable Node adjoint(Node node, int input, Node adjoint) {
            return null;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return this == other
                    || (values != null && other instanceof Leaf that && Arrays.equals(values, that.values));
        }

        @Override
        public int hashCode() {
            if (values == null) {
                return System.identityHashCode(this);
            }
            // A sample of the values keeps the hash cheap on long columns.
            int hash = values.length;
            for (int i = 0; i < values.length; i += 1 + values.length / 16) {
                hash = hash * 31 + Double.hashCode(values[i]);
            }
            return hash;
        }
    }
}
