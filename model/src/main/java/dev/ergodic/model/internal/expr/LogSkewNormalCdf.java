package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Expr;
import org.apache.commons.numbers.gamma.Erf;

/**
 * The log CDF of the standard skew normal distribution, of z and the shape α. It is built from positive terms alone,
 * since Φ(z) − 2·T(z, α), with Owen's T, cancels in the short tail.
 */
public final class LogSkewNormalCdf extends Pointwise {
    public static final LogSkewNormalCdf OPERATION = new LogSkewNormalCdf();

    private static final double STEP = 0.125;
    private static final double[] NODES = new double[360];
    private static final double[] WEIGHTS = new double[NODES.length];

    static {
        // The trapezoidal rule on the half-line, after the substitution s = exp(v − exp(−v)).
        for (int i = 0; i < NODES.length; i++) {
            double v = i * STEP - 3.75;
            NODES[i] = Math.exp(v - Math.exp(-v));
            WEIGHTS[i] = STEP * NODES[i] * (1 + Math.exp(-v));
        }
    }

    private LogSkewNormalCdf() {}

    @Override
    public double apply(double z, double alpha, double unused) {
        if (z > 0) {
            double logSurvival = apply(-z, -alpha, 0);
            // With a large shape the CDF is still small here: add the mass within ±z to the CDF at −z.
            return logSurvival < -0.1
                    ? LogComplement.of(logSurvival)
                    : Math.log(Erf.value(z / Math.sqrt(2)) + Math.exp(apply(-z, alpha, 0)));
        }
        double shortTail = logShortTail(-z, Math.abs(alpha));
        if (alpha >= 0) {
            return shortTail;
        }
        double bothTails = Math.log(2) + ScalarMath.logNormalCdf(z);
        return bothTails + LogComplement.of(shortTail - bothTails);
    }

    /** Returns the logarithm of the integral of exp(−z²(1 + t²)/2) / (π(1 + t²)) over t from α up. */
    private static double logShortTail(double z, double alpha) {
        double unit = 1 / (z * z * alpha + z + 1 / (1 + alpha));
        double sum = 0;
        for (int i = 0; i < NODES.length; i++) {
            double s = unit * NODES[i];
            double term = WEIGHTS[i] * Math.exp(-z * z * s * (alpha + s / 2)) / (1 + (alpha + s) * (alpha + s));
            sum += term;
            if (!(term > 1e-17 * sum)) {
                break;
            }
        }
        return Math.log(unit * sum / Math.PI) - z * z * (1 + alpha * alpha) / 2;
    }

    @Override
    public Node partial(Node node, int input) {
        Expr z = Expr.of(node.input(0));
        Expr alpha = Expr.of(node.input(1));
        Expr exponent = z.square().times(-0.5);
        Expr stretch = alpha.square().plus(1);
        return (input == 0
                        ? exponent.plus(alpha.times(z).logNormalCdf())
                                .minus(Expr.of(node))
                                .exp()
                                .times(Math.sqrt(2 / Math.PI))
                        : exponent.times(stretch).minus(Expr.of(node)).exp().div(stretch.times(-Math.PI)))
                .node();
    }
}
