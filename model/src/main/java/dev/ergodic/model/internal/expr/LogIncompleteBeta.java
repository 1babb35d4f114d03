package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.ContinuedFraction.EPSILON;
import static dev.ergodic.model.internal.expr.ContinuedFraction.MAX_TERMS;
import static dev.ergodic.model.internal.expr.LogIncompleteGamma.MODERATE;
import static dev.ergodic.model.internal.expr.LogIncompleteGamma.TINY;

import dev.ergodic.model.Expr;
import org.apache.commons.numbers.gamma.LogBeta;
import org.apache.commons.numbers.gamma.RegularizedBeta;

/**
 * The logarithm of the regularised incomplete beta function. The inputs are the log odds of x, which keep both of its
 * ends exact, and the two shapes.
 */
public final class LogIncompleteBeta extends Sloped {
    public static final LogIncompleteBeta LOWER = new LogIncompleteBeta();

    /** Above this log probability the slope in the second shape, whose error is absolute, has too few digits. */
    private static final double NEARLY_CERTAIN = -1e-5;

    private LogIncompleteBeta() {}

    @Override
    Evaluator newEvaluator() {
        return new Tail();
    }

    /** Computes the near tail, whose fraction converges quickly, and the other as its complement. */
    private static final class Tail extends Evaluator {
        private final Shapes ofLower = new Shapes();
        private final Shapes ofUpper = new Shapes();

        @Override
        double at(double logOdds, double alpha, double beta, boolean withSlopes) {
            slopeInB = Double.NaN;
            slopeInC = Double.NaN;
            if (!(alpha > 0 && beta > 0 && Double.isFinite(alpha + beta)) || Double.isNaN(logOdds)) {
                return Double.NaN;
            }
            double decay = Math.exp(-Math.abs(logOdds));
            try {
                if (logOdds < 0 ? decay * (beta + 1) < alpha + 1 : beta + 1 < decay * (alpha + 1)) {
                    return Math.min(0, nearTail(logOdds, decay, alpha, beta, ofLower, withSlopes));
                }
                double near = Math.min(0, nearTail(-logOdds, decay, beta, alpha, ofUpper, withSlopes));
                double far = LogComplement.of(near);
                double odds = withSlopes ? Math.exp(near - far) : Double.NaN;
                double slopeInBeta = slopeInB;
                slopeInB = -odds * slopeInC;
                slopeInC = -odds * slopeInBeta;
                return far;
            } catch (ArithmeticException _) {
                return Double.NaN;
            }
        }

        /** Returns the lower tail, for odds below (a + 1)/(b + 1). The decay is the smaller of them and their inverse. */
        private double nearTail(double logOdds, double decay, double a, double b, Shapes shapes, boolean withSlopes) {
            double x = (logOdds < 0 ? decay : 1) / (1 + decay);
            double y = (logOdds < 0 ? 1 : decay) / (1 + decay);
            double p = Math.min(a, b) > MODERATE && decay > TINY ? probability(x, y, a, b) : 0;
            if (p > TINY && !withSlopes) {
                return Math.log(p);
            }
            shapes.prepare(a, b, withSlopes);
            double logLarger = -Math.log1p(decay);
            double logX = logLarger + Math.min(logOdds, 0);
            double logY = logLarger - Math.max(logOdds, 0);
            double near = a * logX + b * logY + shapes.logNormaliser + logFactor(x, y, a, b);
            slopeInB += logX + shapes.slopeInA;
            slopeInC += logY + shapes.slopeInB;
            if (p > TINY) {
                return Math.log(p);
            }
            if (!(near > LogComplement.CANCELLING && decay > TINY)) {
                return near;
            }
            slopeInC = near > NEARLY_CERTAIN ? Double.NaN : slopeInC;
            return Math.log1p(-probability(y, x, b, a));
        }

        /** Returns the lower tail at {@code point}, from whichever of it and the rest of the interval is more exact. */
        private static double probability(double point, double rest, double first, double second) {
            return point < rest
                    ? RegularizedBeta.value(point, first, second, EPSILON, MAX_TERMS)
                    : RegularizedBeta.complement(rest, second, first, EPSILON, MAX_TERMS);
        }

        /**
         * Returns the log of the lower tail over xᵃyᵇ/(a·B(a, b)), and sets its slopes. The fraction is that of DiDonato
         * and Morris (1992), which holds its digits where x is near one.
         */
        private double logFactor(double x, double y, double a, double b) {
            double gap = a * y - b * x + 1;
            double next = 1 / (a + 1);
            ContinuedFraction fraction = new ContinuedFraction(gap * next, (y - gap * next) * next, -x * next);
            for (int m = 1; fraction.needsMore(); m++) {
                double last = next;
                next = 1 / (a + (2 * m + 1));
                // The first numerator lacks the factor a, as the first denominator does.
                double p = m == 1 ? last : (a + (m - 1)) * last;
                double pA = (m == 1 ? -1 : m) * last * last;
                double q = (a + b + (m - 1)) * last * x;
                double qA = (m - b) * last * x * last;
                double r = (a + m) * next;
                double s = gap + m * (1 + y);
                double t = m * x * (b - m);
                fraction.add(
                        t * p * q,
                        t * (pA * q + p * qA),
                        p * x * (m * q + t * last),
                        m + t * last + r * s,
                        r * y + (m + 1) * next * s * next - t * last * last,
                        x * (m * last - r));
            }
            slopeInB = -fraction.slopeOfLogInU();
            slopeInC = -fraction.slopeOfLogInV();
            return -Math.log(fraction.value());
        }
    }

    /** −log(a·B(a, b)) and its slopes, for the latest shapes. */
    private static final class Shapes {
        private double a = Double.NaN;
        private double b;
        double logNormaliser;
        double slopeInA;
        double slopeInB;

        void prepare(double first, double second, boolean withSlopes) {
            if (first != a || second != b) {
                a = first;
                b = second;
                logNormaliser = -Math.log(a) - LogBeta.value(a, b);
                slopeInA = Double.NaN;
            }
            if (withSlopes && Double.isNaN(slopeInA)) {
                slopeInA = LogRising.slope(a + 1, b) - 1 / (a + b);
                slopeInB = LogRising.slope(b, a);
            }
        }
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
