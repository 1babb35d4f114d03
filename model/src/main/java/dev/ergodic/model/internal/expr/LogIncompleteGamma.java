package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Expr;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The logarithm of a regularised incomplete gamma function. The inputs are log x and the shape. */
public final class LogIncompleteGamma extends Smooth {
    public static final LogIncompleteGamma LOWER = new LogIncompleteGamma();
    public static final LogIncompleteGamma UPPER = new LogIncompleteGamma();

    /** Below this a probability is about to lose digits, and a continued fraction converges within {@link #DEPTH}. */
    static final double TINY = 1e-280;

    static final int DEPTH = 100;
    static final int MAX_ITERATIONS = 100_000;
    static final double EPSILON = 0x1p-53;

    private LogIncompleteGamma() {}

    @Override
    public double apply(double logX, double shape, double unused) {
        if (!(shape > 0 && Double.isFinite(shape)) || Double.isNaN(logX)) {
            return Double.NaN;
        }
        double x = Math.exp(logX);
        try {
            double near = x < shape ? lower(logX, x, shape) : upper(logX, x, shape);
            return (x < shape) == (this == LOWER) ? near : LogComplement.of(near);
        } catch (ArithmeticException notConverged) {
            return Double.NaN;
        }
    }

    /** The continued fraction is DLMF 8.9.1. */
    private static double lower(double logX, double x, double a) {
        double p = x < TINY ? 0 : RegularizedGamma.P.value(a, x, EPSILON, MAX_ITERATIONS);
        if (p > TINY) {
            return Math.log(p);
        }
        double fraction = a + DEPTH;
        for (int k = DEPTH; k > 0; k--) {
            int m = k / 2;
            fraction = a + (k - 1) + (k % 2 == 0 ? m : -(a + m)) * x / fraction;
        }
        return Math.min(0, a * logX - x - LogGamma.value(a) - Math.log(fraction));
    }

    /** The continued fraction is the even part of DLMF 8.9.2. */
    private static double upper(double logX, double x, double a) {
        if (x == Double.POSITIVE_INFINITY) {
            return Double.NEGATIVE_INFINITY;
        }
        double q = RegularizedGamma.Q.value(a, x, EPSILON, MAX_ITERATIONS);
        if (q > TINY) {
            return Math.log(q);
        }
        double fraction = x + 2 * DEPTH + 1 - a;
        for (int k = DEPTH; k > 0; k--) {
            fraction = x + 2 * k - 1 - a - k * (k - a) / fraction;
        }
        return Math.min(0, a * logX - x - LogGamma.value(a) - Math.log(fraction));
    }

    @Override
    double scale(int input, double logX, double shape, double unused) {
        return input == 0 ? 1 / Math.sqrt(1 + shape) : shapeScale(shape);
    }

    @Override
    public Node partial(Node node, int input) {
        if (input == 1) {
            return slope(node, input);
        }
        Expr logX = Expr.of(node.input(0));
        Expr shape = Expr.of(node.input(1));
        Expr logDensity = shape.times(logX).minus(shape.logGamma()).minus(logX.exp());
        return logDensity
                .minus(Expr.of(node))
                .exp()
                .times(this == LOWER ? 1 : -1)
                .node();
    }
}
