package dev.ergodic.model.internal.constraint;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.expr.LinearRecurrence;
import dev.ergodic.model.internal.expr.Node;
import java.util.function.IntToDoubleFunction;

/** Treats a vector as one observation, and a matrix as one in each row, so that a formula is written once for both. */
public final class RowWise {
    /** How far from an equality a value may be, since data are rounded. */
    public static final double TOLERANCE = 1e-8;

    private RowWise() {}

    /** Returns the length of each observation. */
    public static int width(Shape shape) {
        return shape.rank() == 2 ? shape.columns() : shape.rows();
    }

    /** Returns the number of observations. */
    public static int count(Shape shape) {
        return shape.rank() == 2 ? shape.rows() : 1;
    }

    /** Returns the shape that has as many observations, of another length. */
    public static Shape withWidth(Shape shape, int width) {
        return shape.rank() == 2 ? Shape.matrix(shape.rows(), width) : Shape.vector(width);
    }

    /** Returns the shape of one number for each observation. */
    public static Shape perObservation(Shape shape) {
        return shape.rank() == 2 ? Shape.vector(shape.rows()) : Shape.SCALAR;
    }

    /** Refuses a scalar, and observations that are empty. */
    public static void requireVectors(Shape shape, Object what) {
        Require.that(
                !shape.isScalar() && (width(shape) > 0 || count(shape) == 0),
                "%s needs a vector, or a matrix with one in each row, but has %s",
                what,
                shape);
    }

    /** Checks that an argument is one vector for all observations, or has the shape of the value. */
    public static void requireFit(Shape shape, Expr argument, String name, String family) {
        Shape own = argument.shape();
        Require.that(
                count(shape) == 0 || own.equals(shape) || own.equals(Shape.vector(width(shape))),
                "the value is %s, but the %s of %s is %s",
                shape,
                name,
                family,
                own);
    }

    /** Returns the sum of each observation. */
    public static Expr sums(Expr x) {
        return x instanceof Mat matrix ? matrix.rowSums() : x.sum();
    }

    /** Returns 1 for each observation whose elements are all 1, else 0. */
    public static Expr all(Expr conditions) {
        return sums(conditions).atLeast(width(conditions.shape()));
    }

    /** Repeats one number for each observation along it. */
    public static Expr along(Expr perObservation, Shape shape) {
        return perObservation instanceof Vec vector ? vector.asColumns(shape.columns()) : perObservation;
    }

    /** Repeats a vector for each observation. A scalar or a matrix stays as it is. */
    public static Expr forEach(Expr argument, Shape shape) {
        if (shape.rank() == 2 && argument instanceof Vec vector) {
            return shape.rows() == 0 ? Real.of(1) : vector.asRows(shape.rows());
        }
        return argument;
    }

    /** Returns the elements of each observation from {@code from} up to, but not including, {@code to}. */
    public static Expr slice(Expr x, int from, int to) {
        return x instanceof Mat matrix ? matrix.block(0, from, matrix.rows(), to - from) : ((Vec) x).slice(from, to);
    }

    /** Returns each observation with one more element at its end. */
    public static Expr append(Expr x, Expr last) {
        return x instanceof Mat matrix
                ? Vec.concat(matrix.transpose(), last)
                        .reshape(matrix.columns() + 1, matrix.rows())
                        .transpose()
                : Vec.concat(x, last);
    }

    public static Expr logSoftmax(Expr x) {
        return x instanceof Mat matrix ? matrix.rowLogSoftmax() : ((Vec) x).logSoftmax();
    }

    /** Returns the running totals of each observation. */
    public static Expr cumulativeSums(Expr x) {
        if (!(x instanceof Mat matrix)) {
            return ((Vec) x).cumulativeSum();
        }
        double[] carries = new double[Math.max(0, matrix.shape().size() - 1)];
        for (int i = 0; i < carries.length; i++) {
            carries[i] = (i + 1) % matrix.columns() == 0 ? 0 : 1;
        }
        Node totals = LinearRecurrence.FORWARD.of(
                Node.constant(carries), matrix.flatten().node());
        return ((Vec) Expr.of(totals)).reshape(matrix.rows(), matrix.columns());
    }

    /** Returns the constant whose element j, in each observation, is {@code element(j)}. */
    public static Expr constant(Shape shape, IntToDoubleFunction element) {
        double[] values = new double[shape.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = element.applyAsDouble(i % width(shape));
        }
        return Expr.of(Node.constant(shape, values));
    }

    /** Returns the element of an argument's values that belongs to a flat index of the value. */
    public static double at(double[] argument, int index) {
        return argument[index % argument.length];
    }
}
