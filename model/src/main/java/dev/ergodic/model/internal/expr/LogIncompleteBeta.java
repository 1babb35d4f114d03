package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.LogIncompleteGamma.*;

import dev.ergodic.model.Expr;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * The logarithm of the regularised incomplete beta function. The inputs are the log odds of x, which keep both of its
 * ends exact, and the two shapes.
 */
public final class LogIncompleteBeta extends Smooth {
    public static final LogIncompleteBeta LOWER = new LogIncompleteBeta();

    private LogIncompleteBeta() {}

    @Override
    public double apply(double logOdds, double a, double b) {
        if (!(a > 0 && b > 0 && Double.isFinite(a + b)) || Double.isNaN(logOdds)) {
            return Double.NaN;
        }
        try {
            return logOdds < Math.log(a / b) ? belowMean(logOdds, a, b) : LogComplement.of(belowMean(-logOdds, b, a));
        } catch (ArithmeticException notConverged) {
            return Double.NaN;
        }
    }

    /** The continued fraction is DLMF 8.17.22. */
    private static double belowMean(double logOdds, double a, double b) {
        double decay = Math.exp(-Math.abs(logOdds));
        double smaller = decay / (1 + decay);
        double p = logOdds < 0
                ? RegularizedBeta.value(smaller, a, b, EPSILON, MAX_ITERATIONS)
                : RegularizedBeta.complement(smaller, b, a, EPSILON, MAX_ITERATIONS);
        if (p > TINY && smaller > TINY) {
            return Math.log(p);
        }
        double x = logOdds < 0 ? smaller : 1 - smaller;
        double fraction = 1;
        for (int k = DEPTH; k > 0; k--) {
            int m = k / 2;
            double numerator = k % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m);
            fraction = 1 + numerator * x / ((a + (k - 1)) * (a + k)) / fraction;
        }
        double logPowers = (logOdds < 0 ? a : -b) * logOdds - (a + b) * ScalarMath.log1p(decay);
        return Math.min(0, logPowers - LogBeta.value(a, b) - Math.log(a * fraction));
    }

    @Override
    double scale(int input, double logOdds, double a, double b) {
        return input == 0 ? 1 / Math.sqrt(1 + Math.min(a, b)) : shapeScale(input == 1 ? a : b);
    }

    @Override
    public Node partial(Node node, int input) {
        if (input > 0) {
            return slope(node, input);
        }
        Expr logOdds = Expr.of(node.input(0));
        Expr a = Expr.of(node.input(1));
        Expr b = Expr.of(node.input(2));
        Expr logDensity = LogRising.of(a, b)
                .minus(b.logGamma())
                .minus(a.times(logOdds.negate().softplus()))
                .minus(b.times(logOdds.softplus()));
        return logDensity.minus(Expr.of(node)).exp().node();
    }
}
