package dev.ergodic.model;

import dev.ergodic.core.Require;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Special;
import dev.ergodic.model.internal.rewrite.Rerolling;

/** A vector expression. Indices start at 0. */
public final class Vec extends TypedExpr<Vec> {
    Vec(Node node) {
        super(node);
    }

    /** Returns a copy of the data, which must hold no NaN. */
    public static Vec of(double... values) {
        return new Vec(data(Shape.vector(values.length), values.clone()));
    }

    /** Returns a copy of the data. */
    public static Vec of(int[] values) {
        double[] copy = new double[values.length];
        for (int i = 0; i < copy.length; i++) {
            copy[i] = values[i];
        }
        return new Vec(Node.constant(copy));
    }

    /** Returns the vector of the given scalars. */
    public static Vec of(Real... elements) {
        return new Vec(Algebra.broadcast(Rerolling.stack(nodes(elements)), Shape.vector(elements.length)));
    }

    /** Returns the elements of all parts, end to end. A matrix gives its elements row after row. */
    public static Vec concat(Expr... parts) {
        return new Vec(Concat.vector(nodes(parts)));
    }

    static Node[] nodes(Expr[] expressions) {
        Node[] nodes = new Node[expressions.length];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = expressions[i].node();
        }
        return nodes;
    }

    @Override
    Vec wrap(Node result) {
        return new Vec(result);
    }

    /** Returns the number of elements. */
    public int length() {
        return shape().rows();
    }

    /** Returns one element. */
    public Real get(int index) {
        return new Real(Gather.range(node(), checkIndex(index, length(), shape()), Shape.SCALAR));
    }

    /** Returns the elements at the given indices, which may repeat: {@code effects.at(groupOfRow)}. */
    public Vec at(int[] indices) {
        int[] copy = indices.clone();
        int length = length();
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] < 0 || copy[i] >= length) {
                throw new IllegalArgumentException("indices[" + i + "] is " + copy[i] + ", which is out of range for "
                        + shape() + " (indices start at 0)");
            }
        }
        return new Vec(Gather.of(node(), copy, Shape.vector(copy.length)));
    }

    /** Returns the elements from {@code from} up to, but not including, {@code to}. */
    public Vec slice(int from, int to) {
        Require.that(
                0 <= from && from <= to && to <= length(),
                "the slice from %d to %d does not fit %s",
                from,
                to,
                shape());
        return new Vec(Gather.range(node(), from, Shape.vector(to - from)));
    }

    /** Returns the inner product. */
    public Real dot(Vec other) {
        return times(other).sum();
    }

    /** Returns the matrix that holds these elements row after row. */
    public Mat reshape(int rows, int columns) {
        return new Mat(Concat.of(Shape.matrix(rows, columns), node()));
    }

    @Override
    public Vec plus(Expr other) {
        return new Vec(apply(Arithmetic.ADD, other));
    }

    @Override
    public Vec minus(Expr other) {
        return new Vec(apply(Arithmetic.SUBTRACT, other));
    }

    @Override
    public Vec times(Expr other) {
        return new Vec(apply(Arithmetic.MULTIPLY, other));
    }

    @Override
    public Vec div(Expr other) {
        return new Vec(apply(Arithmetic.DIVIDE, other));
    }

    @Override
    public Vec pow(Expr other) {
        return new Vec(apply(Special.POWER, other));
    }
}
