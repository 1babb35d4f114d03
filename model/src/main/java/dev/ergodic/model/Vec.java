package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.LinearRecurrence;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Power;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.rewrite.Rerolling;
import java.util.Arrays;
import java.util.function.IntFunction;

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

    /** Returns the vector whose element i is {@code element.apply(i)}. */
    public static Vec tabulate(int length, IntFunction<Real> element) {
        Real[] elements = new Real[Require.atLeast("the length of a vector", length, 0)];
        Arrays.setAll(elements, element);
        return of(elements);
    }

    /** Returns the vector that holds {@code value} so many times. */
    public static Vec filled(int length, Real value) {
        return new Vec(
                Algebra.broadcast(value.node(), Shape.vector(Require.atLeast("the length of a vector", length, 0))));
    }

    /** Returns the vector that holds {@code value} so many times. */
    public static Vec filled(int length, double value) {
        return filled(length, Real.of(value));
    }

    /** Returns the elements of all parts, end to end. A matrix gives its elements row after row. */
    public static Vec concat(Expr... parts) {
        return new Vec(Concat.vector(nodes(parts)));
    }

    /** Returns {@link Expr#where} where at least one of the three is a vector. */
    public static Vec where(Expr condition, Expr then, Expr otherwise) {
        if (Expr.where(condition, then, otherwise) instanceof Vec result) {
            return result;
        }
        throw new IllegalArgumentException("Vec.where needs a vector among its arguments");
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

    /** Returns the matrix whose element (i, j) is element i of this times element j of {@code other}. */
    public Mat outer(Vec other) {
        return new Mat(MatrixProduct.outer(node(), other.node()));
    }

    /** Returns the matrix that has this vector as each of its {@code count} rows. */
    public Mat asRows(int count) {
        return repeated(count, 0, length(), 1);
    }

    /** Returns the matrix that has this vector as each of its {@code count} columns. */
    public Mat asColumns(int count) {
        return repeated(length(), 1, count, 0);
    }

    private Mat repeated(int rows, int rowStep, int columns, int columnStep) {
        Require.that(rows >= 0 && columns >= 0, "a matrix cannot be %d x %d", rows, columns);
        int[] indices = Matrices.grid(0, rows, rowStep, columns, columnStep);
        return new Mat(Gather.of(node(), indices, Shape.matrix(rows, columns)));
    }

    /** Returns the elements from last to first. */
    public Vec reverse() {
        return at(Matrices.grid(length() - 1, length(), -1, 1, 0));
    }

    /** Returns the running totals: element i is the sum of the elements 0 to i. */
    public Vec cumulativeSum() {
        return new Vec(LinearRecurrence.FORWARD.of(Node.ONE, node()));
    }

    /** Returns each element but the first, minus the one before it. */
    public Vec differences() {
        return length() == 0 ? this : slice(1, length()).minus(slice(0, length() - 1));
    }

    /** Returns the sum of the elements in each group, where element i belongs to {@code groups[i]}. */
    public Vec sumBy(int[] groups, int groupCount) {
        Require.that(groups.length == length(), "there are %d group indices for %s", groups.length, shape());
        Shape totals = Shape.vector(Require.atLeast("the number of groups", groupCount, 0));
        for (int group : groups) {
            checkIndex(group, groupCount, totals);
        }
        return new Vec(Node.of(new Scatter(groups.clone(), totals), node()));
    }

    /** Returns the Euclidean length. */
    public Real norm() {
        return dot(this).sqrt();
    }

    /** Returns exp(x) / Σ exp(x), without overflow. */
    public Vec softmax() {
        Vec weights = minus(shift()).exp();
        return weights.div(weights.sum());
    }

    /** Returns the logarithm of {@link #softmax}, without underflow. */
    public Vec logSoftmax() {
        Vec shifted = minus(shift());
        return shifted.minus(shifted.exp().sum().log());
    }

    /** Returns the smaller of each pair. */
    public Vec min(Vec other) {
        return (Vec) min((Expr) other);
    }

    /** Returns the larger of each pair. */
    public Vec max(Vec other) {
        return (Vec) max((Expr) other);
    }

    /** Returns log(exp(x) + exp(other)) for each pair, without overflow. */
    public Vec logAddExp(Vec other) {
        return (Vec) logAddExp((Expr) other);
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
        return new Vec(apply(Power.VALUE, other));
    }
}
