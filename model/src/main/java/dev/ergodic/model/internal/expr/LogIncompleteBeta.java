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
    public double apply(double logOdds, double alpha, double beta) {
        if (!(alpha > 0 && beta > 0 && Double.isFinite(alpha + beta)) || Double.isNaN(logOdds)) {
            return Double.NaN;
        }
        try {
            return logOdds < Math.log(alpha / beta)
                    ? belowMean(logOdds, alpha, beta)
                    : LogComplement.of(belowMean(-logOdds, beta, alpha));
        } catch (ArithmeticException notConverged) {
            return Double.NaN;
        }
    }

    /** The continued fraction is DLMF 8.17.22. */
    private static double belowMean(double logOdds, double alpha, double beta) {
        double decay = Math.exp(-Math.abs(logOdds));
        double smaller = decay / (1 + decay);
        double p = logOdds < 0
                ? RegularizedBeta.value(smaller, alpha, beta, EPSILON, MAX_ITERATIONS)
                : RegularizedBeta.complement(smaller, beta, alpha, EPSILON, MAX_ITERATIONS);
        if (p > TINY && smaller > TINY) {
            return Math.log(p);
        }
        double x = logOdds < 0 ? smaller : 1 - smaller;
        double fraction = 1;
        for (int k = DEPTH; k > 0; k--) {
            int m = k / 2;
            double numerator = k % 2 == 0 ? m * (beta - m) : -(alpha + m) * (alpha + beta + m);
            fraction = 1 + numerator * x / ((alpha + (k - 1)) * (alpha + k)) / fraction;
        }
        double logPowers = (logOdds < 0 ? alpha : -beta) * logOdds - (alpha + beta) * Math.log1p(decay);
        return Math.min(0, logPowers - LogBeta.value(alpha, beta) - Math.log(alpha * fraction));
    }

    @Override
    double scale(int input, double logOdds, double alpha, double beta) {
        return input == 0 ? 1 / Math.sqrt(1 + Math.min(alpha, beta)) : shapeScale(input == 1 ? alpha : beta);
    }

    @Override
    public Node partial(Node node, int input) {
        if (input > 0) {
            return slope(node, input);
        }
        Expr logOdds = Expr.of(node.input(0));
        Expr alpha = Expr.of(node.input(1));
        Expr beta = Expr.of(node.input(2));
        Expr logDensity = LogRising.of(alpha, beta)
                .minus(beta.logGamma())
                .minus(alpha.times(logOdds.negate().softplus()))
                .minus(beta.times(logOdds.softplus()));
        return logDensity.minus(Expr.of(node)).exp().node();
    }
}
