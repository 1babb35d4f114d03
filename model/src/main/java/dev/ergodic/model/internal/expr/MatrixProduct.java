package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Require;
import dev.ergodic.model.Shape;

/** The product of a matrix with a matrix or a vector. */
public final class MatrixProduct extends Operation {
    private final Shape shape;
    private final int inner;

    private MatrixProduct(Shape shape, int inner) {
        this.shape = shape;
        this.inner = inner;
    }

    public static Node of(Node left, Node right) {
        int rows = left.shape().rows();
        int inner = left.shape().columns();
        Require.that(inner == right.shape().rows(), "cannot multiply %s by %s", left.shape(), right.shape());
        if (right.shape().rank() == 2) {
            return Node.of(new MatrixProduct(Shape.matrix(rows, right.shape().columns()), inner), left, right);
        }
        if (!left.isConstant()) {
            return Node.of(new MatrixProduct(Shape.vector(rows), inner), left, right);
        }
        double[] values = left.values();
        double[][] columns = new double[inner][];
        for (int j = 0; j < inner; j++) {
            columns[j] = column(values, j, rows, inner);
        }
        return DataProduct.of(columns, rows, right);
    }

    private static double[] column(double[] values, int index, int rows, int width) {
        double[] column = new double[rows];
        for (int i = 0; i < rows; i++) {
            column[i] = values[i * width + index];
        }
        return column;
    }

    /** Returns the transpose of a matrix, or a vector as a matrix of one row. */
    public static Node transpose(Node matrix) {
        int rows = matrix.shape().rows();
        int columns = matrix.shape().columns();
        int[] indices = new int[matrix.size()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = (i % rows) * columns + i / rows;
        }
        return Gather.of(matrix, indices, Shape.matrix(columns, rows));
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] left = in[0];
        double[] right = in[1];
        int width = shape.columns();
        for (int i = 0; i < shape.rows(); i++) {
            for (int j = 0; j < width; j++) {
                double sum = 0;
                for (int k = 0; k < inner; k++) {
                    sum += left[i * inner + k] * right[k * width + j];
                }
                out[i * width + j] = sum;
            }
        }
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        Node share = input == 0 ? of(adjoint, transpose(node.input(1))) : of(transpose(node.input(0)), adjoint);
        // In an outer product the left input is a vector, but its share comes out as a matrix of one column.
        return Concat.of(node.input(input).shape(), share);
    }
}
