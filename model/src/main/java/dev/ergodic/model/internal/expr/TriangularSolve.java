package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/** L⁻¹B or L⁻ᵀB for a vector or matrix B, where L is the lower triangle of the first input. */
public final class TriangularSolve extends Operation {
    public static final TriangularSolve LOWER = new TriangularSolve();
    public static final TriangularSolve TRANSPOSED = new TriangularSolve();

    private TriangularSolve() {}

    public Node of(Node triangle, Node right) {
        return Node.of(this, triangle, right);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Matrices.solutionShape(inputs);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        int n = node.shape().rows();
        int width = node.shape().columns();
        double[][] rows = new double[width == 1 ? 0 : n][width];
        double[] weights = new double[rows.length];
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                if (width == 1) {
                    System.arraycopy(in[1], 0, out, 0, n);
                    solveVector(in[0], n, out);
                } else {
                    solveRows(in[0], in[1], rows, weights, out);
                }
            }
        };
    }

    private void solveRows(double[] l, double[] right, double[][] rows, double[] weights, double[] out) {
        int n = rows.length;
        boolean lower = this == LOWER;
        for (int step = 0; step < n; step++) {
            int i = lower ? step : n - 1 - step;
            int first = lower ? 0 : i + 1;
            for (int j = first; j < first + step; j++) {
                weights[j] = -l[lower ? i * n + j : j * n + i];
            }
            double[] row = rows[i];
            System.arraycopy(right, i * row.length, row, 0, row.length);
            Matrices.addRows(rows, weights, first, first + step, row, 0, row.length);
            Loops.scale(1 / l[i * n + i], row, row);
            System.arraycopy(row, 0, out, i * row.length, row.length);
        }
    }

    private void solveVector(double[] l, int n, double[] x) {
        if (this == LOWER) {
            for (int i = 0; i < n; i++) {
                x[i] = (x[i] - Matrices.dot(l, i * n, x, 0, i)) / l[i * n + i];
            }
        } else {
            for (int i = n - 1; i >= 0; i--) {
                x[i] /= l[i * n + i];
                Matrices.addScaled(x, 0, -x[i], l, i * n, i);
            }
        }
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        Node ofRight = (this == LOWER ? TRANSPOSED : LOWER).of(node.input(0), adjoint);
        if (input == 1) {
            return ofRight;
        }
        Node full = this == LOWER ? MatrixProduct.outer(ofRight, node) : MatrixProduct.outer(node, ofRight);
        return Algebra.negate(Matrices.lowerTriangle(full, 1));
    }
}
