package dev.ergodic.model.internal.expr;

import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.Erfcx;

/** Scalar functions that the JDK and Commons Numbers lack. */
final class ScalarMath {
    private static final double SQRT_HALF = Math.sqrt(0.5);
    /** The Bernoulli numbers B₂, B₄, ... */
    private static final double[] BERNOULLI = {1.0 / 6, -1.0 / 30, 1.0 / 42, -1.0 / 30, 5.0 / 66, -691.0 / 2730, 7.0 / 6
    };

    private ScalarMath() {}

    static double logNormalCdf(double x) {
        return x < 0
                ? Math.log(0.5 * Erfcx.value(-x * SQRT_HALF)) - 0.5 * x * x
                : Math.log1p(-0.5 * Erfc.value(x * SQRT_HALF));
    }

    /** Returns φ(x) / (1 − Φ(x)). */
    static double normalHazard(double x) {
        return Math.sqrt(2 / Math.PI) / Erfcx.value(x * SQRT_HALF);
    }

    /** Returns the derivative of the digamma function of an order from 1 up, for x > 0. */
    static double polygamma(double x, int order) {
        if (!(x > 0)) {
            return Double.NaN;
        }
        // Recurrence up to where the asymptotic series (Abramowitz and Stegun 6.4.11) holds, all over order!.
        double sum = 0;
        double z = x;
        for (; z < 20; z++) {
            sum += reciprocalPower(z, order + 1);
        }
        double power = reciprocalPower(z, order);
        sum += power / order + power / (2 * z);
        double term = power / order;
        for (int k = 1; k <= BERNOULLI.length; k++) {
            term *= (2.0 * k + order - 1) * (2 * k + order - 2) / (2.0 * k * (2 * k - 1) * z * z);
            sum += BERNOULLI[k - 1] * term;
        }
        for (int k = 2; k <= order; k++) {
            sum *= -k;
        }
        return sum;
    }

    private static double reciprocalPower(double z, int exponent) {
        double reciprocal = 1 / z;
        double power = reciprocal;
        for (int k = 1; k < exponent; k++) {
            power *= reciprocal;
        }
        return power;
    }
}
