package dev.ergodic.model.internal.family;

import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Takes a tall, narrow matrix apart without ever computing it whole. A density that is written on the columns is a
 * formula of rows, and so gets the kernels, blocks and minibatches of a univariate one.
 */
public final class Columns {
    private static final int MANY_ROWS = 64;
    private static final int MOST_SUMMED = 16;
    private static final int DEPTH = 5;

    private Columns() {}

    static boolean isTall(Shape shape, int mostColumns) {
        return shape.rank() == 2 && shape.rows() >= MANY_ROWS && shape.columns() <= mostColumns;
    }

    /** Returns a matrix times a vector: as a sum of columns, if the matrix is a formula of rows such as varying slopes. */
    public static Node product(Node matrix, Node vector) {
        Node whole = MatrixProduct.of(matrix, vector);
        if (matrix.isConstant() || !isTall(matrix.shape(), MOST_SUMMED) || !comesApart(matrix, DEPTH)) {
            return whole;
        }
        Node sum = Node.ZERO;
        for (int j = 0; j < vector.size(); j++) {
            sum = Algebra.plus(sum, Algebra.times(Gather.range(vector, j, Shape.SCALAR), of(matrix, j, DEPTH)));
        }
        return Algebra.broadcast(sum, whole.shape());
    }

    private static boolean comesApart(Node matrix, int depth) {
        if (!matrix.isScalar() && matrix.operation() instanceof Pointwise && depth > 0) {
            return IntStream.range(0, matrix.arity()).allMatch(i -> comesApart(matrix.input(i), depth - 1));
        }
        return matrix.isScalar()
                || matrix.isConstant()
                || matrix.operation() instanceof Gather
                || isDataProduct(matrix)
                || isOuterProduct(matrix);
    }

    private static boolean isOuterProduct(Node matrix) {
        return matrix.operation() instanceof MatrixProduct
                && matrix.input(0).shape().rank() == 1
                && matrix.input(1).shape().rank() == 1;
    }

    private static boolean isDataProduct(Node matrix) {
        return matrix.operation() instanceof MatrixProduct product
                && product.isPlain()
                && matrix.input(0).isConstant();
    }

    /** Returns a column of a matrix, or a scalar if its elements are all the same one. */
    static Expr of(Expr matrix, int column) {
        return Expr.of(of(matrix.node(), column, DEPTH));
    }

    private static Node of(Node matrix, int column, int depth) {
        if (matrix.isScalar()) {
            return matrix;
        }
        if (matrix.operation() instanceof Pointwise && depth > 0) {
            Node[] inputs = new Node[matrix.arity()];
            Arrays.setAll(inputs, i -> of(matrix.input(i), column, depth - 1));
            return matrix.with(inputs);
        }
        if (isDataProduct(matrix)) {
            return MatrixProduct.of(matrix.input(0), whole(matrix.input(1), column));
        }
        if (isOuterProduct(matrix)) {
            return Algebra.times(Gather.range(matrix.input(1), column, Shape.SCALAR), matrix.input(0));
        }
        if (matrix.operation() instanceof Gather gather) {
            int[] all = gather.indices();
            int[] own = new int[matrix.shape().rows()];
            Arrays.setAll(own, row -> all[row * matrix.shape().columns() + column]);
            return gathered(matrix.input(0), own);
        }
        return whole(matrix, column);
    }

    private static Node whole(Node matrix, int column) {
        return ((Mat) Expr.of(matrix)).column(column).node();
    }

    /** Follows elements back through the operations that only move values, as in {@code Mat.ofColumns}. */
    private static Node gathered(Node source, int[] indices) {
        if (source.isScalar()) {
            return source;
        }
        if (source.operation() instanceof Gather gather) {
            int[] all = gather.indices();
            return gathered(
                    source.input(0), Arrays.stream(indices).map(i -> all[i]).toArray());
        }
        if (source.operation() instanceof Concat concat) {
            int part = concat.partOf(indices[0]);
            if (Arrays.stream(indices).allMatch(i -> concat.partOf(i) == part)) {
                return gathered(
                        source.input(part),
                        Arrays.stream(indices).map(i -> i - concat.offset(part)).toArray());
            }
        }
        Shape shape = Shape.vector(indices.length);
        if (source.shape().equals(shape) && IntStream.range(0, indices.length).allMatch(i -> indices[i] == i)) {
            return source;
        }
        return Arrays.stream(indices).allMatch(i -> i == indices[0])
                ? Gather.range(source, indices[0], Shape.SCALAR)
                : Gather.of(source, indices, shape);
    }
}
