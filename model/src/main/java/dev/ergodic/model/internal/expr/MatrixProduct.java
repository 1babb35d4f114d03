package dev.ergodic.model.internal.expr;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The product of two matrices, of which one may be transposed. A vector counts as a matrix of one column. */
public final class MatrixProduct extends Operation {
    /** From this width it pays to copy the rows of a matrix into arrays of their own. */
    private static final int WIDE = 12;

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

    /** Returns matrixᵀ·vector, for a vector with an element for each row. */
    public static Node transposeTimes(Node matrix, Node vector) {
        return product(
                Form.LEFT_TRANSPOSED,
                matrix,
                vector,
                Shape.vector(matrix.shape().columns()));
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
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        int width = shape.columns();
        if (width < WIDE || inner < 4 || shape.rows() < 4) {
            return super.bind(node, in, out, producers);
        }
        if (form == Form.RIGHT_TRANSPOSED && inner >= 2 * Sums.SHORT && inner > 4 * width) {
            return byDotProducts(in, out);
        }
        double[][] right = new double[inner][width];
        double[] weights = new double[inner];
        double[] row = new double[width];
        int leftStep = leftIndex(0, 1);
        int rightStep = rightIndex(1, 0);
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                for (int k = 0; k < inner; k++) {
                    Matrices.read(in[1], rightIndex(0, k), rightStep, right[k]);
                }
                for (int at = 0; at < out.length; at += width) {
                    Matrices.read(in[0], leftIndex(at, 0), leftStep, weights);
                    Arrays.fill(row, 0);
                    Matrices.addRows(right, weights, 0, inner, row, 0, width);
                    System.arraycopy(row, 0, out, at, width);
                }
            }
        };
    }

    /** For a small product of long rows, which are taken a block at a time. */
    private Instruction byDotProducts(double[][] in, double[] out) {
        int width = shape.columns();
        int blocks = Table.blockCount(inner);
        int length = (inner + blocks - 1) / blocks;
        double[][] right = new double[width][length];
        double[] left = new double[length];
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                Arrays.fill(out, 0);
                for (int from = 0; from < inner; from += length) {
                    for (int j = 0; j < width; j++) {
                        readBlock(in[1], j, from, right[j]);
                    }
                    for (int i = 0; i < shape.rows(); i++) {
                        readBlock(in[0], i, from, left);
                        for (int j = 0; j < width; j++) {
                            out[i * width + j] += sums.dot(left, right[j]);
                        }
                    }
                }
            }
        };
    }

    private void readBlock(double[] matrix, int row, int from, double[] block) {
        int count = Math.min(block.length, inner - from);
        System.arraycopy(matrix, row * inner + from, block, 0, count);
        Arrays.fill(block, count, block.length, 0);
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] left = in[0];
        double[] right = in[1];
        int rows = shape.rows();
        int width = shape.columns();
        if (inner == 1) {
            for (int i = 0; i < rows; i++) {
                double weight = left[i];
                for (int j = 0; j < width; j++) {
                    out[i * width + j] = weight * right[j];
                }
            }
            return;
        }
        int rowStep = form == Form.LEFT_TRANSPOSED ? 1 : inner;
        int termStep = form == Form.LEFT_TRANSPOSED ? rows : 1;
        int rightStep = form == Form.RIGHT_TRANSPOSED ? 1 : width;
        for (int j = 0; j < width; j++) {
            int column = form == Form.RIGHT_TRANSPOSED ? j * inner : j;
            // Four rows at once share each load from the right. Past the last row they repeat it.
            for (int i = 0; i < rows; i += 4) {
                int i1 = Math.min(i + 1, rows - 1);
                int i2 = Math.min(i + 2, rows - 1);
                int i3 = Math.min(i + 3, rows - 1);
                double sum0 = 0;
                double sum1 = 0;
                double sum2 = 0;
                double sum3 = 0;
                for (int k = 0; k < inner; k++) {
                    double x = right[column + k * rightStep];
                    sum0 += left[i * rowStep + k * termStep] * x;
                    sum1 += left[i1 * rowStep + k * termStep] * x;
                    sum2 += left[i2 * rowStep + k * termStep] * x;
                    sum3 += left[i3 * rowStep + k * termStep] * x;
                }
                out[i * width + j] = sum0;
                out[i1 * width + j] = sum1;
                out[i2 * width + j] = sum2;
                out[i3 * width + j] = sum3;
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
