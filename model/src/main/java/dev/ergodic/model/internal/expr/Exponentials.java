package dev.ergodic.model.internal.expr;

/**
 * The exponential, the logarithm and tanh of whole arrays, within 3 ulp, as passes that the JIT compiler turns into SIMD. Each
 * method overwrites {@code out} and {@code scratch}, which are as long as {@code x} and differ from it.
 */
final class Exponentials {
    /** Below this length the JDK's scalar functions are as fast. */
    static final int SHORT = 32;

    private static final double HALF_LOG2_E = 0.7213475204444817;
    private static final double LN2 = 0.6931471805599453;
    private static final double LN2_HIGH = 0.6931471803691238;
    private static final double LN2_LOW = 1.9082149292705877e-10;
    /** Adding and subtracting this rounds to an integer. */
    private static final double ROUNDER = 0x1.8p52;
    /** Beyond this the exponential is zero or infinite. */
    private static final double LIMIT = 746;

    private static final long SMALLEST_NORMAL_BITS = 1L << 52;
    private static final long INFINITY_BITS = 0x7ffL << 52;
    private static final long SQRT_HALF_BITS = 0x3fe6a09e667f3bcdL;

    private Exponentials() {}

    static void exp(double[] x, double[] scratch, double[] out) {
        for (int i = 0; i < out.length; i++) {
            scratch[i] = Math.max(-LIMIT, Math.min(LIMIT, x[i]));
        }
        powerOfTwo(scratch, out);
        timesRemainder(scratch, out);
    }

    /** Computes exp(−|x|). */
    static void decay(double[] x, double[] scratch, double[] out) {
        for (int i = 0; i < out.length; i++) {
            scratch[i] = Math.max(-LIMIT, -Math.abs(x[i]));
        }
        powerOfTwo(scratch, out);
        timesRemainder(scratch, out);
    }

    /** Computes 2ᵏ, where x = 2k·ln 2 + r. The casts have a pass of their own, since they stop vectorisation. */
    private static void powerOfTwo(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = x[i] * HALF_LOG2_E + ROUNDER;
        }
        // Rounding has left k in the lowest bits.
        for (int i = 0; i < out.length; i++) {
            out[i] = Double.longBitsToDouble((Double.doubleToRawLongBits(out[i]) + Double.MAX_EXPONENT) << 52);
        }
    }

    /** Turns 2ᵏ into 2ᵏ·exp(r)·2ᵏ, which overflows and underflows just as exp x does. */
    private static void timesRemainder(double[] x, double[] out) {
        remainderLessOne(x);
        for (int i = 0; i < out.length; i++) {
            out[i] = out[i] * (1 + x[i]) * out[i];
        }
    }

    /** Replaces each x by exp(r) − 1. */
    private static void remainderLessOne(double[] x) {
        for (int i = 0; i < x.length; i++) {
            double k = (x[i] * HALF_LOG2_E + ROUNDER) - ROUNDER;
            x[i] = (x[i] - k * (2 * LN2_HIGH)) - k * (2 * LN2_LOW);
        }
        // The Padé approximant of degree 7, less 1 + r, so that its rounding errors hardly count.
        for (int i = 0; i < x.length; i++) {
            double r = x[i];
            double q = r * r;
            double even = 17297280 + q * (1995840 + q * (25200 + q * 56));
            double odd = 8648640 + q * (277200 + q * (1512 + q));
            x[i] = r + q * (odd - r * (1441440 + q * (22176 + q * 54))) / (even - r * odd);
        }
    }

    /** Computes exp(x) − 1. From 709 up the result may be infinite or NaN. */
    static void expm1(double[] x, double[] scratch, double[] out) {
        for (int i = 0; i < out.length; i++) {
            scratch[i] = Math.max(-LIMIT, Math.min(LIMIT, x[i]));
        }
        lessOne(scratch, out);
    }

    /** With the power and the remainder apart, exp(x) − 1 is accurate however near zero. It overwrites x. */
    private static void lessOne(double[] x, double[] out) {
        powerOfTwo(x, out);
        remainderLessOne(x);
        for (int i = 0; i < out.length; i++) {
            double power = out[i] * out[i];
            out[i] = (power - 1) + power * x[i];
        }
    }

    static void tanh(double[] x, double[] scratch, double[] out) {
        for (int i = 0; i < out.length; i++) {
            scratch[i] = Math.max(-LIMIT, -2 * Math.abs(x[i]));
        }
        lessOne(scratch, out);
        for (int i = 0; i < out.length; i++) {
            out[i] /= 2 + out[i];
        }
        copySigns(x, out);
    }

    static void copySigns(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = Math.copySign(out[i], x[i]);
        }
    }

    static void log(double[] x, double[] scratch, double[] out) {
        split(x, scratch, out);
        addLogOfFraction(scratch, out);
    }

    static void log1p(double[] x, double[] scratch, double[] out) {
        Loops.affine(1, x, 1, out);
        split(out, scratch, out);
        addLogOfFraction(scratch, out);
        // What the sum 1 + x has rounded away counts to first order. Where it is zero or infinite, nothing does.
        for (int i = 0; i < out.length; i++) {
            double sum = 1 + x[i];
            scratch[i] = (x[i] - (sum - 1)) / sum;
        }
        for (int i = 0; i < out.length; i++) {
            if (!Double.isNaN(scratch[i])) {
                out[i] += scratch[i];
            }
        }
    }

    /** Writes each value as 2ᵏ·(1 + f), with 1 + f between √½ and √2, and stores f and k·ln 2. */
    private static void split(double[] values, double[] fractions, double[] wholes) {
        for (int i = 0; i < wholes.length; i++) {
            long bits = Double.doubleToRawLongBits(values[i]);
            if (bits >= SMALLEST_NORMAL_BITS && bits < INFINITY_BITS) {
                long k = (bits - SQRT_HALF_BITS) >> 52;
                fractions[i] = Double.longBitsToDouble(bits - (k << 52)) - 1;
                wholes[i] = (int) k * LN2;
            } else {
                fractions[i] = 0;
                wholes[i] = Math.log(values[i]);
            }
        }
    }

    /**
     * Adds log(1 + f) to {@code out}, for f from −0.3 to 1, and overwrites the fractions. It is 2·artanh(s), with
     * s = f/(2 + f), by a Padé approximant.
     */
    static void addLogOfFraction(double[] fractions, double[] out) {
        for (int i = 0; i < out.length; i++) {
            fractions[i] = fractions[i] / (1 + 0.5 * fractions[i]);
        }
        for (int i = 0; i < out.length; i++) {
            double twice = fractions[i];
            double q = 0.25 * twice * twice;
            double above = 101846745 + q * (-205633428 + q * (136306170 + q * (-32801340 + q * 2073565)));
            double below =
                    305540235 + q * (-800224425 + q * (758107350 + q * (-312161850 + q * (52026975 - q * 2401245))));
            out[i] += twice + twice * q * above / below;
        }
    }
}
