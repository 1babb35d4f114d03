package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Cholesky;
import dev.ergodic.model.internal.expr.Determinant;
import dev.ergodic.model.internal.expr.Extreme;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.PivotedSolve;
import dev.ergodic.model.internal.expr.Power;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.Table;
import dev.ergodic.model.internal.expr.TriangularSolve;
import dev.ergodic.model.internal.family.Columns;

/** A matrix expression. Indices start at 0. */
public final class Mat extends TypedExpr<Mat> {
    Mat(Node node) {
        super(node);
    }

    /** Returns a copy of the data, given as rows of equal length with no NaN. */
    public static Mat of(double[][] rows) {
        Shape shape = Shape.matrix(rows.length, rows.length == 0 ? 0 : rows[0].length);
        int width = shape.columns();
        boolean finite = true;
        for (int i = 0; i < rows.length; i++) {
            if (rows[i].length != width) {
                throw new IllegalArgumentException(
                        "row " + i + " of a matrix has " + rows[i].length + " values, but row 0 has " + width);
            }
            finite &= Vectors.firstNonFinite(rows[i]) < 0;
        }
        // A tall matrix is most likely a design, and is stored once, in the form that its products need.
        if (finite && rows.length > Table.BLOCK) {
            return new Mat(Node.constant(Table.ofRows(rows, width)));
        }
        double[] values = new double[shape.size()];
        for (int i = 0; i < rows.length; i++) {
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

    /** Returns the identity matrix. */
    public static Mat identity(int order) {
        return new Mat(Matrices.identity(Require.atLeast("the order of a matrix", order, 0)));
    }

    /** Returns the square matrix with the given diagonal and zeros elsewhere. */
    public static Mat ofDiagonal(Vec diagonal) {
        int n = diagonal.length();
        return new Mat(Node.of(new Scatter(Matrices.grid(0, n, n + 1, 1, 0), Shape.matrix(n, n)), diagonal.node()));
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
        Node stored = node().storedColumn(checkIndex(column, columns(), shape()));
        if (stored != null) {
            return new Vec(stored);
        }
        int[] indices = Matrices.grid(column, rows(), columns(), 1, 0);
        return new Vec(Gather.of(node(), indices, Shape.vector(rows())));
    }

    /** Returns the rows at the given indices, which may repeat: {@code effects.rowsAt(groupOfRow)}. */
    public Mat rowsAt(int[] rows) {
        Shape shape = Shape.matrix(rows.length, columns());
        int[] indices = new int[shape.size()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = checkIndex(rows[i / columns()], rows(), shape()) * columns() + i % columns();
        }
        return new Mat(Gather.of(node(), indices, shape));
    }

    /** Returns the vector whose element i is at row {@code rows[i]} and column {@code columns[i]}. */
    public Vec at(int[] rows, int[] columns) {
        Require.that(
                rows.length == columns.length,
                "there are %d row indices but %d column indices",
                rows.length,
                columns.length);
        int[] indices = new int[rows.length];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = checkIndex(rows[i], rows(), shape()) * columns() + checkIndex(columns[i], columns(), shape());
        }
        return new Vec(Gather.of(node(), indices, Shape.vector(indices.length)));
    }

    /** Returns the block of the given size whose first element is at {@code row} and {@code column}. */
    public Mat block(int row, int column, int height, int width) {
        Require.that(
                (row | column | height | width) >= 0 && height <= rows() - row && width <= columns() - column,
                "a %d x %d block at row %d and column %d does not fit %s",
                height,
                width,
                row,
                column,
                shape());
        int[] indices = Matrices.grid(row * columns() + column, height, columns(), width, 1);
        return new Mat(Gather.of(node(), indices, Shape.matrix(height, width)));
    }

    /** Returns the elements of the diagonal. */
    public Vec diagonal() {
        int n = Math.min(rows(), columns());
        return new Vec(Gather.of(node(), Matrices.grid(0, n, columns() + 1, 1, 0), Shape.vector(n)));
    }

    /** Returns the sum of the diagonal. */
    public Real trace() {
        return diagonal().sum();
    }

    /** Returns this with zeros above the diagonal. */
    public Mat lowerTriangle() {
        return new Mat(Matrices.lowerTriangle(node(), 1));
    }

    /** Returns this square matrix with a number added to its diagonal. */
    public Mat plusDiagonal(double addend) {
        return plusDiagonal(Real.of(addend));
    }

    /** Returns this square matrix with a scalar or a vector added to its diagonal. */
    public Mat plusDiagonal(Expr addend) {
        int n = Matrices.order("adding to the diagonal", node());
        return plus(ofDiagonal(Vec.of(new double[n]).plus(addend)));
    }

    /** Returns this with row i multiplied by element i of {@code scales}: diag(scales)·this. */
    public Mat scaleRows(Vec scales) {
        Require.that(scales.length() == rows(), "cannot scale the rows of %s by %s", shape(), scales.shape());
        return times(scales.asColumns(columns()));
    }

    /** Returns this with column j multiplied by element j of {@code scales}: this·diag(scales). */
    public Mat scaleColumns(Vec scales) {
        Require.that(scales.length() == columns(), "cannot scale the columns of %s by %s", shape(), scales.shape());
        return times(scales.asRows(rows()));
    }

    /** Returns the sum of each row. */
    public Vec rowSums() {
        return times(Vec.filled(columns(), Real.of(1)));
    }

    /** Returns the sum of each column. */
    public Vec columnSums() {
        return new Vec(
                MatrixProduct.transposeTimes(node(), Vec.filled(rows(), 1).node()));
    }

    /** Returns log Σ exp(x) over each row, without overflow. */
    public Vec rowLogSumExp() {
        Vec shifts = new Vec(Extreme.shift(node(), columns(), Shape.vector(rows())));
        return minus(shifts.asColumns(columns())).exp().rowSums().log().plus(shifts);
    }

    /** Returns the {@link Vec#logSoftmax} of each row. */
    public Mat rowLogSoftmax() {
        return minus(rowLogSumExp().asColumns(columns()));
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
        return rows() == 0 ? Vec.concat() : new Vec(Columns.product(node(), vector.node()));
    }

    /** Returns the matrix product with a matrix. {@link #times(Expr)} multiplies matrices element by element. */
    public Mat matmul(Mat other) {
        return new Mat(MatrixProduct.of(node(), other.node()));
    }

    /** Returns this·thisᵀ, such as the covariance matrix of a Cholesky factor. */
    public Mat timesOwnTranspose() {
        return new Mat(MatrixProduct.outer(node(), node()));
    }

    /** Returns xᵀ·this·x. */
    public Real quadraticForm(Vec x) {
        return x.dot(times(x));
    }

    /** Returns the Kronecker product. */
    public Mat kronecker(Mat other) {
        Shape shape =
                Shape.matrix(Math.multiplyExact(rows(), other.rows()), Math.multiplyExact(columns(), other.columns()));
        int[] left = new int[shape.size()];
        int[] right = new int[shape.size()];
        for (int i = 0; i < left.length; i++) {
            int row = i / shape.columns();
            int column = i % shape.columns();
            left[i] = row / other.rows() * columns() + column / other.columns();
            right[i] = (row % other.rows()) * other.columns() + column % other.columns();
        }
        return new Mat(Gather.of(node(), left, shape)).times(new Mat(Gather.of(other.node(), right, shape)));
    }

    /**
     * Returns the lower triangular L with L·Lᵀ = this. Where this is not symmetric and positive definite, L is NaN and
     * a sampler rejects the point; data that are not are refused at once.
     */
    public Mat cholesky() {
        return new Mat(Cholesky.of(node()));
    }

    /** Returns L⁻¹·right, where L is the lower triangle of this. */
    public Vec solveLower(Vec right) {
        return new Vec(apply(TriangularSolve.LOWER, right));
    }

    /** Returns L⁻¹·right, where L is the lower triangle of this. */
    public Mat solveLower(Mat right) {
        return new Mat(apply(TriangularSolve.LOWER, right));
    }

    /** Returns L⁻ᵀ·right, where L is the lower triangle of this. */
    public Vec solveLowerTransposed(Vec right) {
        return new Vec(apply(TriangularSolve.TRANSPOSED, right));
    }

    /** Returns L⁻ᵀ·right, where L is the lower triangle of this. */
    public Mat solveLowerTransposed(Mat right) {
        return new Mat(apply(TriangularSolve.TRANSPOSED, right));
    }

    /** Returns this⁻¹·right, for any square matrix that has an inverse. */
    public Vec solve(Vec right) {
        return new Vec(PivotedSolve.of(node(), right.node()));
    }

    /** Returns this⁻¹·right, for any square matrix that has an inverse. */
    public Mat solve(Mat right) {
        return new Mat(PivotedSolve.of(node(), right.node()));
    }

    /** Returns the inverse. To multiply by it, {@link #solve(Vec)} is faster and more accurate. */
    public Mat inverse() {
        return new Mat(PivotedSolve.inverse(node()));
    }

    /** Returns the logarithm of the absolute value of the determinant. */
    public Real logDeterminant() {
        return new Real(Determinant.LOGARITHM.of(node()));
    }

    /** Returns the determinant. */
    public Real determinant() {
        return logDeterminant().exp().times(new Real(Determinant.SIGN.of(node())));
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
        return new Mat(apply(Power.VALUE, other));
    }
}
