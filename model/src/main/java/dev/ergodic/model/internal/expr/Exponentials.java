package dev.ergodic.model.internal.expr;

/**
 * The exponential and the logarithm of whole arrays, within 3 ulp, as passes that the JIT compiler turns into SIMD. Each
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

    /**
     * Computes 2ᵏ exactly, where x = 2k·ln 2 + r. A bit cast would stop vectorisation, so this squares a Padé
     * approximant up to within a few percent, and rounds that to two bits by Veltkamp's splitting.
     */
    private static void powerOfTwo(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double t = ((x[i] * HALF_LOG2_E + ROUNDER) - ROUNDER) * (LN2 / 256);
            double square = t * t;
            double even = 120 + 12 * square;
            double odd = t * (60 + square);
            out[i] = (even + odd) / (even - odd);
        }
        for (int i = 0; i < out.length; i++) {
            double power = out[i] * out[i];
            power *= power;
            power *= power;
            power *= power;
            power *= power;
            power *= power;
            power *= power;
            power *= power;
            double split = power * (0x1p51 + 1);
            out[i] = split - (split - power);
        }
    }

    /** Turns 2ᵏ into 2ᵏ·exp(r)·2ᵏ, which overflows and underflows just as exp x does. */
    private static void timesRemainder(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double k = (x[i] * HALF_LOG2_E + ROUNDER) - ROUNDER;
            x[i] = (x[i] - k * (2 * LN2_HIGH)) - k * (2 * LN2_LOW);
        }
        // The Padé approximant of degree 7, less 1 + r, so that its rounding errors hardly count.
        for (int i = 0; i < out.length; i++) {
            double r = x[i];
            double q = r * r;
            double even = 17297280 + q * (1995840 + q * (25200 + q * 56));
            double odd = 8648640 + q * (277200 + q * (1512 + q));
            x[i] = r + q * (odd - r * (1441440 + q * (22176 + q * 54))) / (even - r * odd);
        }
        for (int i = 0; i < out.length; i++) {
            out[i] = out[i] * (1 + x[i]) * out[i];
        }
    }

    static void log(double[] x, double[] scratch, double[] out) {
        for (int i = 0; i < out.length; i++) {
            split(x[i], x[i] - 1, i, scratch, out);
        }
        addLogOfFraction(scratch, out);
    }

    static void log1p(double[] x, double[] scratch, double[] out) {
        for (int i = 0; i < out.length; i++) {
            split(1 + x[i], x[i], i, scratch, out);
        }
        addLogOfFraction(scratch, out);
    }

    /** Writes {@code value} as 2ᵏ·(1 + f), with 1 + f between √½ and √2, and stores f and k·ln 2. */
    private static void split(double value, double valueLessOne, int i, double[] fractions, double[] wholes) {
        if (value >= Double.MIN_NORMAL && value <= Double.MAX_VALUE) {
            long bits = Double.doubleToRawLongBits(value);
            long k = (bits - SQRT_HALF_BITS) >> 52;
            double unscale = Double.longBitsToDouble(Math.max(0, 1023 - (int) k) * (1L << 52));
            double lost = valueLessOne - (value - 1);
            fractions[i] = (Double.longBitsToDouble(bits - (k << 52)) - 1) + lost * unscale;
            wholes[i] = (int) k * LN2;
        } else {
            fractions[i] = 0;
            wholes[i] = Math.log(value);
        }
    }

    /** Uses log(1 + f) = 2·artanh(s), with s = f/(2 + f), and a Padé approximant of artanh. */
    private static void addLogOfFraction(double[] fractions, double[] out) {
        for (int i = 0; i < out.length; i++) {
            fractions[i] = fractions[i] / (1 + 0.5 * fractions[i]);
        }
        for (int i = 0; i < out.length; i++) {
            double twice = fractions[i];
            double q = 0.25 * twice * twice;
            double above = 1276275 + q * (-1936935 + q * (817245 - q * 82841));
            double below = 3828825 + q * (-8108100 + q * (5675670 + q * (-1455300 + q * 99225)));
            out[i] += twice + twice * q * above / below;
        }
    }
}
