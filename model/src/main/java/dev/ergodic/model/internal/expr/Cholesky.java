package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lower Cholesky factor of a symmetric positive definite matrix. For any other matrix every element is NaN.
 *
 * <p>The derivative follows Murray (2016), "Differentiation of the Cholesky decomposition".
 */
public final class Cholesky extends Operation {
    private static final Cholesky FACTOR = new Cholesky();
    private static final double ASYMMETRY = 1e-8;

    private Cholesky() {}

    public static Node of(Node matrix) {
        Node factor = Node.of(FACTOR, matrix);
        if (factor.isConstant() && factor.size() > 0 && Double.isNaN(factor.values()[0])) {
            throw new IllegalArgumentException("a Cholesky factor needs a symmetric positive definite matrix, but this "
                    + matrix.shape().rows() + " x " + matrix.shape().rows() + " matrix is not "
                    + (isSymmetric(matrix.values(), matrix.shape().rows()) ? "positive definite" : "symmetric"));
        }
        return factor;
    }

    @Override
    public Shape shape(Node[] inputs) {
        Matrices.order("a Cholesky factor", inputs[0]);
        return inputs[0].shape();
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        int order = node.shape().rows();
        return order < LargeCholesky.SMALLEST_ORDER
                ? super.bind(node, in, out, producers)
                : new LargeCholesky.Factoring(this, in, out, order);
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        int n = (int) Math.sqrt(out.length);
        if (!isSymmetric(in[0], n) || !factor(in[0], n, out)) {
            Arrays.fill(out, Double.NaN);
        }
    }

    /** Goes column by column, two rows at a time, since the elements of a column do not wait for each other. */
    private static boolean factor(double[] a, int n, double[] l) {
        for (int j = 0; j < n; j++) {
            int pivotRow = j * n;
            double pivot = a[pivotRow + j] - Matrices.dot(l, pivotRow, l, pivotRow, j);
            if (!(pivot > 0)) {
                return false;
            }
            double root = Math.sqrt(pivot);
            double inverse = 1 / root;
            l[pivotRow + j] = root;
            for (int i = j + 1; i < n; i += 2) {
                int next = Math.min(i + 1, n - 1);
                double upper = a[i * n + j];
                double lower = a[next * n + j];
                for (int k = 0; k < j; k++) {
                    upper -= l[i * n + k] * l[pivotRow + k];
                    lower -= l[next * n + k] * l[pivotRow + k];
                }
                l[i * n + j] = upper * inverse;
                l[next * n + j] = lower * inverse;
                l[pivotRow + i] = 0;
                l[pivotRow + next] = 0;
            }
        }
        return true;
    }

    static boolean isSymmetric(double[] a, int n) {
        for (int i = 1; i < n; i++) {
            for (int j = 0; j < i; j++) {
                double gap = a[i * n + j] - a[j * n + i];
                if (gap != 0 && !(Math.abs(gap) <= ASYMMETRY * Math.sqrt(Math.abs(a[i * n + i] * a[j * n + j])))) {
                    return false;
                }
            }
        }
        return true;
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        return Node.of(new Reverse(), node, adjoint);
    }

    /** From the factor and its adjoint, the adjoint of the lower triangle of the matrix. */
    private static final class Reverse extends Shortcut {
        @Override
        protected Node definition(Node[] inputs) {
            Node l = inputs[0];
            Node inner = Matrices.lowerTriangle(
                    MatrixProduct.of(MatrixProduct.transpose(l), Matrices.lowerTriangle(inputs[1], 1)), 0.5);
            Node half = TriangularSolve.TRANSPOSED.of(l, inner);
            Node whole = TriangularSolve.TRANSPOSED.of(l, MatrixProduct.transpose(half));
            return Matrices.lowerTriangle(Algebra.plus(whole, MatrixProduct.transpose(whole)), 0.5);
        }

        @Override
        public Shape shape(Node[] inputs) {
            return inputs[0].shape();
        }

        @Override
        public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
            int order = node.shape().rows();
            return order < LargeCholesky.SMALLEST_ORDER
                    ? super.bind(node, in, out, producers)
                    : new LargeCholesky.Unfactoring(this, in, out, order);
        }

        @Override
        public void evaluate(double[][] in, double[] out) {
            double[] l = in[0];
            int n = (int) Math.sqrt(out.length);
            System.arraycopy(in[1], 0, out, 0, out.length);
            for (int j = n - 1; j >= 0; j--) {
                int pivotRow = j * n;
                double inverse = 1 / l[pivotRow + j];
                double pivot = out[pivotRow + j];
                for (int i = j + 1; i < n; i++) {
                    int row = i * n;
                    double share = out[row + j] * inverse;
                    out[row + j] = share;
                    out[pivotRow + i] = 0;
                    pivot -= share * l[row + j];
                    for (int k = 0; k < j; k++) {
                        out[row + k] -= share * l[pivotRow + k];
                        out[pivotRow + k] -= share * l[row + k];
                    }
                }
                pivot *= inverse;
                out[pivotRow + j] = pivot / 2;
                Matrices.addScaled(out, pivotRow, -pivot, l, pivotRow, j);
            }
        }
    }
}
