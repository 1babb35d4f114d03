package dev.ergodic.model;

import dev.ergodic.core.Require;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Special;

/** A matrix expression. Indices start at 0. */
public final class Mat extends TypedExpr<Mat> {
    Mat(Node node) {
        super(node);
    }

    /** Returns a copy of the data, given as rows of equal length with no NaN. */
    public static Mat of(double[][] rows) {
        Shape shape = Shape.matrix(rows.length, rows.length == 0 ? 0 : rows[0].length);
        int width = shape.columns();
        double[] values = new double[shape.size()];
        for (int i = 0; i < rows.length; i++) {
            if (rows[i].length != width) {
                throw new IllegalArgumentException(
                        "row " + i + " of a matrix has " + rows[i].length + " values, but row 0 has " + width);
            }
            System.arraycopy(rows[i], 0, values, i * width, width);
        }
        return new Mat(data(shape, values));
    }

    /** Returns the matrix with the given rows. */
    public static Mat ofRows(Vec... rows) {
        int width = rows.length == 0 ? 0 : rows[0].length();
        for (Vec row : rows) {
            Require.that(
                    row.length() == width,
                    "cannot join vectors of lengths %d and %d into a matrix",
                    width,
                    row.length());
        }
        return Vec.concat(rows).reshape(rows.length, width);
    }

    /** Returns the matrix with the given columns. */
    public static Mat ofColumns(Vec... columns) {
        return ofRows(columns).transpose();
    }

    @Override
    Mat wrap(Node result) {
        return new Mat(result);
    }

    /** Returns the number of rows. */
    public int rows() {
        return shape().rows();
    }

    /** Returns the number of columns. */
    public int columns() {
        return shape().columns();
    }

    /** Returns one element. */
    public Real get(int row, int column) {
        int index = checkIndex(row, rows(), shape()) * columns() + checkIndex(column, columns(), shape());
        return new Real(Gather.range(node(), index, Shape.SCALAR));
    }

    /** Returns one row. */
    public Vec row(int row) {
        return new Vec(Gather.range(node(), checkIndex(row, rows(), shape()) * columns(), Shape.vector(columns())));
    }

    /** Returns one column. */
    public Vec column(int column) {
        checkIndex(column, columns(), shape());
        int[] indices = new int[rows()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = i * columns() + column;
        }
        return new Vec(Gather.of(node(), indices, Shape.vector(indices.length)));
    }

    /** Returns the elements, row after row. */
    public Vec flatten() {
        return Vec.concat(this);
    }

    /** Returns the transpose. */
    public Mat transpose() {
        return new Mat(MatrixProduct.transpose(node()));
    }

    /** Returns the matrix product with a vector. */
    public Vec times(Vec vector) {
        // Data with no rows cannot say how wide they are.
        return rows() == 0 ? Vec.concat() : new Vec(MatrixProduct.of(node(), vector.node()));
    }

    /** Returns the matrix product with a matrix. {@link #times(Expr)} multiplies matrices element by element. */
    public Mat matmul(Mat other) {
        return new Mat(MatrixProduct.of(node(), other.node()));
    }

    @Override
    public Mat plus(Expr other) {
        return new Mat(apply(Arithmetic.ADD, other));
    }

    @Override
    public Mat minus(Expr other) {
        return new Mat(apply(Arithmetic.SUBTRACT, other));
    }

    @Override
    public Mat times(Expr other) {
        return new Mat(apply(Arithmetic.MULTIPLY, other));
    }

    @Override
    public Mat div(Expr other) {
        return new Mat(apply(Arithmetic.DIVIDE, other));
    }

    @Override
    public Mat pow(Expr other) {
        return new Mat(apply(Special.POWER, other));
    }
}
