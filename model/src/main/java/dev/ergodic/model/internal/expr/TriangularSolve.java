package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;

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
    public void evaluate(double[][] in, double[] out) {
        double[] l = in[0];
        int n = (int) Math.sqrt(l.length);
        System.arraycopy(in[1], 0, out, 0, out.length);
        if (out.length == n) {
            solveVector(l, n, out);
            return;
        }
        int width = out.length / n;
        boolean lower = this == LOWER;
        for (int step = 0; step < n; step++) {
            int i = lower ? step : n - 1 - step;
            for (int j = lower ? 0 : i + 1; j < (lower ? i : n); j++) {
                Matrices.addScaled(out, i * width, -(lower ? l[i * n + j] : l[j * n + i]), out, j * width, width);
            }
            double inverse = 1 / l[i * n + i];
            for (int k = i * width; k < (i + 1) * width; k++) {
                out[k] *= inverse;
            }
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
