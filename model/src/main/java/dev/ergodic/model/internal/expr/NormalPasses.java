package dev.ergodic.model.internal.expr;

import java.util.Arrays;
import org.apache.commons.numbers.gamma.Erfcx;

/**
 * The log CDF and the hazard of the standard normal distribution on arrays, to 13 digits. Both come from the tail ratio
 * 2·Φ(−|x|)·exp(x²/2) which, times 1 + |x|, is nearly a polynomial in (|x| − c)/(|x| + c) on the whole line.
 */
final class NormalPasses {
    private static final double CENTRE = 5;
    private static final int TERMS = 24;
    private static final double[] COEFFICIENTS = interpolate();
    private static final double SQRT_2_OVER_PI = Math.sqrt(2 / Math.PI);

    private NormalPasses() {}

    /** Returns the coefficients, lowest power first, of the polynomial that is exact at the Chebyshev points. */
    private static double[] interpolate() {
        double[] t = new double[TERMS];
        double[] c = new double[TERMS];
        for (int i = 0; i < TERMS; i++) {
            t[i] = StrictMath.cos(Math.PI * (i + 0.5) / TERMS);
            double x = CENTRE * (1 + t[i]) / (1 - t[i]);
            c[i] = (1 + x) * Erfcx.value(x / Math.sqrt(2));
        }
        // Divided differences, and then Newton's form multiplied out.
        for (int k = 1; k < TERMS; k++) {
            for (int i = TERMS - 1; i >= k; i--) {
                c[i] = (c[i] - c[i - 1]) / (t[i] - t[i - k]);
            }
        }
        for (int k = TERMS - 2; k >= 0; k--) {
            for (int i = k; i < TERMS - 1; i++) {
                c[i] -= t[k] * c[i + 1];
            }
        }
        return c;
    }

    static Instruction logCdf(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                ratioAndBell(in[0], this, out);
                cdfLessOne(in[0], first, second);
                Exponentials.log1p(first, scratch, out);
                subtractHalfSquareOfNegatives(in[0], out);
            }
        };
    }

    static Instruction hazard(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                ratioAndBell(in[0], this, out);
                hazards(in[0], first, second, out);
            }
        };
    }

    /** Leaves the tail ratio in the first spare array, and exp(−x²/2) in the second. */
    private static void ratioAndBell(double[] x, Passes room, double[] t) {
        squash(x, t);
        Arrays.fill(room.first, 0);
        for (int k = TERMS - 6; k >= 0; k -= 6) {
            sixHornerSteps(k, t, room.first);
        }
        unscaleAndSquare(x, room.first, t);
        Exponentials.exp(t, room.scratch, room.second);
    }

    private static void squash(double[] x, double[] t) {
        for (int i = 0; i < t.length; i++) {
            t[i] = (Math.abs(x[i]) - CENTRE) / (Math.abs(x[i]) + CENTRE);
        }
    }

    private static void sixHornerSteps(int lowest, double[] t, double[] sums) {
        double c0 = COEFFICIENTS[lowest];
        double c1 = COEFFICIENTS[lowest + 1];
        double c2 = COEFFICIENTS[lowest + 2];
        double c3 = COEFFICIENTS[lowest + 3];
        double c4 = COEFFICIENTS[lowest + 4];
        double c5 = COEFFICIENTS[lowest + 5];
        for (int i = 0; i < sums.length; i++) {
            double u = t[i];
            sums[i] = c0 + u * (c1 + u * (c2 + u * (c3 + u * (c4 + u * (c5 + u * sums[i])))));
        }
    }

    private static void unscaleAndSquare(double[] x, double[] ratios, double[] exponents) {
        for (int i = 0; i < ratios.length; i++) {
            ratios[i] /= 1 + Math.abs(x[i]);
            exponents[i] = -0.5 * x[i] * x[i];
        }
    }

    /** Returns 1 above zero and 0 below, with no branch. At zero the formulas for both sides agree. */
    private static double step(double x) {
        return Math.max(0, Math.min(1, x * Double.MAX_VALUE));
    }

    /** Turns the ratios into Φ(x) − 1 above zero, and below it into Φ(x)·exp(x²/2) − 1. */
    private static void cdfLessOne(double[] x, double[] ratios, double[] bells) {
        for (int i = 0; i < ratios.length; i++) {
            double above = step(x[i]);
            double half = 0.5 * ratios[i];
            ratios[i] = (1 - above) * (half - 1) - above * half * bells[i];
        }
    }

    private static void subtractHalfSquareOfNegatives(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] -= 0.5 * x[i] * Math.min(x[i], 0);
        }
    }

    private static void hazards(double[] x, double[] ratios, double[] bells, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = step(x[i]);
        }
        for (int i = 0; i < out.length; i++) {
            double above = out[i];
            double below = 1 - above;
            out[i] = SQRT_2_OVER_PI
                    * (above + below * bells[i])
                    / (above * ratios[i] + below * (2 - ratios[i] * bells[i]));
        }
    }
}
