package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.ContinuedFraction.EPSILON;
import static dev.ergodic.model.internal.expr.ContinuedFraction.MAX_TERMS;

import dev.ergodic.model.Expr;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** The logarithm of a regularised incomplete gamma function. The inputs are log x and the shape. */
public final class LogIncompleteGamma extends Sloped {
    public static final LogIncompleteGamma LOWER = new LogIncompleteGamma();
    public static final LogIncompleteGamma UPPER = new LogIncompleteGamma();

    /** Below this a probability is about to lose digits. */
    static final double TINY = 1e-280;

    /** Above this shape, the logarithms of the powers and of the gamma function cancel by more than two digits. */
    static final double MODERATE = 20;

    /** Above this shape, differences of an asymptotic expansion are cheaper than a series, short of the far tails. */
    private static final double HUGE = 2000;

    private static final double EULER = 0.5772156649015329;

    private LogIncompleteGamma() {}

    @Override
    Evaluator newEvaluator() {
        return new Tail(this == LOWER);
    }

    /** Computes the near tail, whose expansion converges quickly, and the other as its complement. */
    private static final class Tail extends Evaluator {
        private final boolean lower;
        private double shape = Double.NaN;
        private double logShape;

        /** log Γ(shape + 1). */
        private double logFactorial;

        /** ψ(shape + 1), or NaN until it is needed. */
        private double digamma;

        Tail(boolean lower) {
            this.lower = lower;
        }

        @Override
        double at(double logX, double a, double unused, boolean withSlopes) {
            slopeInB = Double.NaN;
            if (!(a > 0 && Double.isFinite(a)) || Double.isNaN(logX)) {
                return Double.NaN;
            }
            double x = Math.exp(logX);
            boolean below = x < a + 1 + Math.sqrt(a);
            double near;
            try {
                near = x == Double.POSITIVE_INFINITY ? -x : Math.min(0, nearTail(logX, x, a, below, withSlopes));
            } catch (ArithmeticException _) {
                return Double.NaN;
            }
            if (below == lower) {
                return near;
            }
            double far = LogComplement.of(near);
            slopeInB *= withSlopes ? -Math.exp(near - far) : 1;
            return far;
        }

        private double nearTail(double logX, double x, double a, boolean below, boolean withSlopes) {
            double p = a > MODERATE ? probability(x, a, below) : 0;
            if (p > TINY && (!withSlopes || a > HUGE)) {
                return Math.log(p);
            }
            prepare(a, withSlopes);
            double logFactor = !below ? upperFraction(x, a) : a > HUGE ? lowerFraction(x, a) : lowerSeries(x, a);
            double near = a * logX - x - logFactorial + logFactor;
            slopeInB += logX - digamma;
            if (p > TINY) {
                return Math.log(p);
            }
            return near > LogComplement.CANCELLING && x > TINY ? Math.log1p(-probability(x, a, !below)) : near;
        }

        private static double probability(double x, double a, boolean below) {
            return below
                    ? RegularizedGamma.P.value(a, x, EPSILON, MAX_TERMS)
                    : RegularizedGamma.Q.value(a, x, EPSILON, MAX_TERMS);
        }

        private void prepare(double a, boolean withSlopes) {
            if (a != shape) {
                shape = a;
                logShape = Math.log(a);
                logFactorial = LogGamma.value(a + 1);
                digamma = Double.NaN;
            }
            if (withSlopes && Double.isNaN(digamma)) {
                digamma = LogRising.slope(1, a) - EULER;
            }
        }

        /** Returns the log of the lower tail over xᵃe⁻ˣ/a!, and sets its slope, by DLMF 8.7.1. */
        private double lowerSeries(double x, double a) {
            double term = 1;
            double harmonic = 0;
            double sum = 1;
            double slope = 0;
            for (int k = 1; term * harmonic >= EPSILON * slope && term > 0; k++) {
                double reciprocal = 1 / (a + k);
                term *= x * reciprocal;
                harmonic += reciprocal;
                sum += term;
                slope += term * harmonic;
            }
            slopeInB = -slope / sum;
            return Math.log(sum);
        }

        /** Likewise in the far tail of a huge shape, where the series would take about √a terms. */
        private double lowerFraction(double x, double a) {
            double start = a - x;
            ContinuedFraction fraction = new ContinuedFraction(start, 1, 0);
            for (int k = 1; fraction.needsMore(); k++) {
                fraction.add(k * x, 0, 0, start + k, 1, 0);
            }
            return fromFraction(fraction, a);
        }

        /** Likewise for the upper tail, by the even part of DLMF 8.9.2. */
        private double upperFraction(double x, double a) {
            double start = x - a + 1;
            ContinuedFraction fraction = new ContinuedFraction(start, -1, 0);
            for (int k = 1; fraction.needsMore(); k++) {
                fraction.add(k * (a - k), k, 0, start + 2 * k, -1, 0);
            }
            return fromFraction(fraction, a);
        }

        private double fromFraction(ContinuedFraction fraction, double a) {
            slopeInB = 1 / a - fraction.slopeOfLogInU();
            return logShape - Math.log(fraction.value());
        }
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
