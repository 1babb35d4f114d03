package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Require;
import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The product of two matrices, of which one may be transposed. A vector counts as a matrix of one column. */
public final class MatrixProduct extends Operation {
    private enum Form {
        PLAIN,
        LEFT_TRANSPOSED,
        RIGHT_TRANSPOSED
    }

    private final Form form;
    private final Shape shape;
    private final int inner;

    private MatrixProduct(Form form, Shape shape, int inner) {
        this.form = form;
        this.shape = shape;
        this.inner = inner;
    }

    public static Node of(Node left, Node right) {
        int rows = left.shape().rows();
        int inner = left.shape().columns();
        Require.that(inner == right.shape().rows(), "cannot multiply %s by %s", left.shape(), right.shape());
        if (right.shape().rank() == 2) {
            return product(
                    Form.PLAIN, left, right, Shape.matrix(rows, right.shape().columns()));
        }
        if (!left.isConstant()) {
            return product(Form.PLAIN, left, right, Shape.vector(rows));
        }
        return DataProduct.of(left.table(), right);
    }

    /** Returns left·rightᵀ, for two vectors or for two matrices of one width. */
    public static Node outer(Node left, Node right) {
        Shape shape = Shape.matrix(left.shape().rows(), right.shape().rows());
        return product(Form.RIGHT_TRANSPOSED, left, right, shape);
    }

    private static Node product(Form form, Node left, Node right, Shape shape) {
        int inner = form == Form.LEFT_TRANSPOSED
                ? left.shape().rows()
                : left.shape().columns();
        return Node.of(new MatrixProduct(form, shape, inner), left, right);
    }

    public static Node transpose(Node matrix) {
        int rows = matrix.shape().rows();
        int columns = matrix.shape().columns();
        return Gather.of(matrix, Matrices.grid(0, columns, 1, rows, columns), Shape.matrix(columns, rows));
    }

    /** Returns whether neither input is transposed. */
    public boolean isPlain() {
        return form == Form.PLAIN;
    }

    /** Returns the number of terms in each element of the result. */
    public int inner() {
        return inner;
    }

    /** Returns which element of the left input is in a given term of a given element of the result. */
    public int leftIndex(int element, int term) {
        int row = element / shape.columns();
        return form == Form.LEFT_TRANSPOSED ? term * shape.rows() + row : row * inner + term;
    }

    /** Returns which element of the right input is in a given term of a given element of the result. */
    public int rightIndex(int element, int term) {
        int column = element % shape.columns();
        return form == Form.RIGHT_TRANSPOSED ? column * inner + term : term * shape.columns() + column;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] left = in[0];
        double[] right = in[1];
        int rows = shape.rows();
        int width = shape.columns();
        if (inner > 1 && (form == Form.RIGHT_TRANSPOSED || (form == Form.PLAIN && width == 1))) {
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < width; j++) {
                    out[i * width + j] = Matrices.dot(left, i * inner, right, j * inner, inner);
                }
            }
            return;
        }
        Arrays.fill(out, 0);
        for (int k = 0; k < inner; k++) {
            if (width == 1) {
                Matrices.addScaled(out, 0, right[k], left, k * rows, rows);
                continue;
            }
            for (int i = 0; i < rows; i++) {
                double weight = left[form == Form.LEFT_TRANSPOSED ? k * rows + i : i * inner + k];
                Matrices.addScaled(out, i * width, weight, right, k * width, width);
            }
        }
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        Node left = node.input(0);
        Node right = node.input(1);
        Shape target = node.input(input).shape();
        return switch (form) {
            case PLAIN ->
                input == 0
                        ? product(Form.RIGHT_TRANSPOSED, adjoint, right, target)
                        : product(Form.LEFT_TRANSPOSED, left, adjoint, target);
            case LEFT_TRANSPOSED ->
                input == 0
                        ? product(Form.RIGHT_TRANSPOSED, right, adjoint, target)
                        : product(Form.PLAIN, left, adjoint, target);
            case RIGHT_TRANSPOSED ->
                input == 0
                        ? product(Form.PLAIN, adjoint, right, target)
                        : product(Form.LEFT_TRANSPOSED, adjoint, left, target);
        };
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof MatrixProduct that && form == that.form && shape.equals(that.shape);
    }

    @Override
    public int hashCode() {
        return shape.hashCode();
    }
}
