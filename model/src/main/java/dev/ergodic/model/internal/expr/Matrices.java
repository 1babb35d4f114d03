package dev.ergodic.model.internal.expr;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Shape;

/** What the matrix operations share: checks, masks, and loops over parts of flat arrays. */
public final class Matrices {
    private Matrices() {}

    /** Returns the order of a matrix, which {@code purpose} needs to be square. */
    public static int order(String purpose, Node matrix) {
        Shape shape = matrix.shape();
        Require.that(
                shape.rank() == 2 && shape.rows() == shape.columns(),
                "%s needs a square matrix, not %s",
                purpose,
                shape);
        return shape.rows();
    }

    static Shape solutionShape(Node[] inputs) {
        Shape right = inputs[1].shape();
        Require.that(
                order("a linear system", inputs[0]) == right.rows(),
                "cannot solve a system with %s for %s",
                inputs[0].shape(),
                right);
        return right;
    }

    public static Node identity(int order) {
        Shape shape = Shape.matrix(order, order);
        double[] values = new double[shape.size()];
        for (int i = 0; i < order; i++) {
            values[i * order + i] = 1;
        }
        return Node.constant(shape, values);
    }

    /** Returns the matrix with zeros above its diagonal, and the diagonal multiplied by {@code diagonal}. */
    public static Node lowerTriangle(Node matrix, double diagonal) {
        int columns = matrix.shape().columns();
        double[] mask = new double[matrix.size()];
        for (int i = 0; i < mask.length; i++) {
            mask[i] = i % columns < i / columns ? 1 : i % columns == i / columns ? diagonal : 0;
        }
        return Algebra.times(Node.constant(matrix.shape(), mask), matrix);
    }

    /** Returns the flat indices first + i·rowStep + j·columnStep, for the rows i and columns j of a result. */
    public static int[] grid(int first, int rows, int rowStep, int columns, int columnStep) {
        int[] indices = new int[Shape.matrix(rows, columns).size()];
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < columns; j++) {
                indices[i * columns + j] = first + i * rowStep + j * columnStep;
            }
        }
        return indices;
    }

    /** Fills {@code target} from evenly spaced elements. */
    static void read(double[] source, int from, int step, double[] target) {
        if (step == 1) {
            System.arraycopy(source, from, target, 0, target.length);
            return;
        }
        for (int i = 0; i < target.length; i++) {
            target[i] = source[from + i * step];
        }
    }

    static double dot(double[] a, int fromA, double[] b, int fromB, int length) {
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < length - 1; i += 2) {
            even += a[fromA + i] * b[fromB + i];
            odd += a[fromA + i + 1] * b[fromB + i + 1];
        }
        return i < length ? even + odd + a[fromA + i] * b[fromB + i] : even + odd;
    }

    /**
     * Adds Σ weights[k]·rows[k], over k from {@code first} to before {@code last}, to a range of {@code out}. Each row
     * is an array of its own because the JIT compiler vectorises only arrays that are indexed alike.
     */
    static void addRows(double[][] rows, double[] weights, int first, int last, double[] out, int from, int to) {
        int k = first;
        for (; (last - k) % 4 != 0; k++) {
            double[] a = rows[k];
            double s = weights[k];
            for (int i = from; i < to; i++) {
                out[i] += s * a[i];
            }
        }
        for (; k < last; k += 4) {
            double[] a = rows[k];
            double[] b = rows[k + 1];
            double[] c = rows[k + 2];
            double[] d = rows[k + 3];
            double s = weights[k];
            double t = weights[k + 1];
            double u = weights[k + 2];
            double v = weights[k + 3];
            for (int i = from; i < to; i++) {
                out[i] += (s * a[i] + t * b[i]) + (u * c[i] + v * d[i]);
            }
        }
    }

    public static void addScaled(double[] target, int to, double scale, double[] source, int from, int length) {
        for (int i = 0; i < length; i++) {
            target[to + i] += scale * source[from + i];
        }
    }
}
