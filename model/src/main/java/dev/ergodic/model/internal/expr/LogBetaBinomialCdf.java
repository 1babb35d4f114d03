package dev.ergodic.model.internal.expr;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Expr;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The log CDF of the beta-binomial distribution, as a sum over the counts. */
public final class LogBetaBinomialCdf extends Smooth {
    private static final LogBetaBinomialCdf OPERATION = new LogBetaBinomialCdf();

    /** An operation has three inputs at most, so the count and the trials are the two digits of one, in this base. */
    private static final double BASE = 0x1p26;

    private static final double HUGE = 1e100;

    private LogBetaBinomialCdf() {}

    public static Expr of(Expr count, Expr trials, Expr alpha, Expr beta) {
        Require.that(
                trials.node().isConstant()
                        && Arrays.stream(trials.node().values()).allMatch(n -> n < BASE),
                "the CDF of betaBinomial needs a known number of trials, below %.0f",
                BASE);
        Expr digits = count.floor().times(BASE).plus(trials);
        return Expr.of(Node.of(OPERATION, digits.node(), alpha.node(), beta.node()));
    }

    @Override
    public double apply(double digits, double alpha, double beta) {
        double count = Math.floor(digits / BASE);
        double n = digits - count * BASE;
        if (!(count >= 0 && count <= n)) {
            return Double.NaN;
        }
        double logUnit = LogRising.VALUE.apply(beta, n, 0) - LogRising.VALUE.apply(alpha + beta, n, 0);
        double term = 1;
        double sum = 1;
        for (int j = 0; j < count; j++) {
            term *= (n - j) * (alpha + j) / ((j + 1) * (beta + (n - j - 1)));
            sum += term;
            if (sum > HUGE) {
                logUnit += Math.log(sum);
                term /= sum;
                sum = 1;
            }
        }
        return Math.min(0, logUnit + Math.log(sum));
    }

    @Override
    double scale(int input, double digits, double alpha, double beta) {
        return input == 0 ? 1 : shapeScale(input == 1 ? alpha : beta);
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        return input == 0 ? null : slope(node, input);
    }
}
