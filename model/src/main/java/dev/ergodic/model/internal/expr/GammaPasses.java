package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import java.util.Arrays;

/**
 * The log gamma function and its relatives on arrays. Every argument is raised by {@link #SHIFT}, so that Stirling's
 * series serves with no branch. Near the zeros of log gamma the error is therefore absolute, about 1e-14.
 */
public final class GammaPasses {
    /** From here up, the series below are exact. */
    public static final int SHIFT = 10;

    private static final double HALF_LOG_2_PI = 0.5 * Math.log(2 * Math.PI);

    private GammaPasses() {}

    /** Returns the error of Stirling's formula at 1 / r. */
    public static double stirling(double r) {
        double s = r * r;
        double rest = 1.0 / 1680 - s * (1.0 / 1188 - s * (691.0 / 360360 - s * (1.0 / 156)));
        return r * (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * rest)));
    }

    /** Returns log z − ψ(z) at z = 1 / r. */
    static double stirlingSlope(double r) {
        double s = r * r;
        double rest = 1.0 / 240 - s * (1.0 / 132 - s * (691.0 / 32760 - s * (1.0 / 12)));
        return 0.5 * r + s * (1.0 / 12 - s * (1.0 / 120 - s * (1.0 / 252 - s * rest)));
    }

    static Instruction logGamma(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                Loops.affine(1, in[0], SHIFT, first);
                Exponentials.log(first, scratch, out);
                stirlingFormula(first, out);
                addStirling(1, first, out);
                shiftProducts(in[0], first);
                Exponentials.log(first, scratch, second);
                Vectors.addScaled(out, -1, second);
            }
        };
    }

    static Instruction digamma(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                Loops.affine(1, in[0], SHIFT, first);
                Exponentials.log(first, scratch, out);
                addStirlingSlope(-1, first, out);
                addShiftReciprocals(-1, in[0], out);
            }
        };
    }

    static Instruction trigamma(Pointwise function, double[][] in, double[] out) {
        return new Passes(function, in, out) {
            @Override
            void compute() {
                shiftedTrigamma(in[0], out);
                for (int k = SHIFT - 2; k >= 0; k -= 2) {
                    addTwoInverseSquares(in[0], k, out);
                }
            }
        };
    }

    /** Computes log Γ(a + n) − log Γ(a), or its derivative in a, in the way of {@link LogRising}. */
    static Instruction rising(Pointwise function, boolean slope, double[][] in, double[] out) {
        double[] starts = new double[out.length];
        double[] counts = new double[out.length];
        return new Passes(function, in, out) {
            @Override
            void compute() {
                double[] a = spread(in[0], starts);
                double[] n = spread(in[1], counts);
                Loops.affine(1, a, SHIFT, first);
                Loops.divide(n, first, second);
                Exponentials.log1p(second, scratch, out);
                Loops.add(first, n, second);
                if (slope) {
                    addStirlingSlope(1, first, out);
                    addStirlingSlope(-1, second, out);
                    addShiftReciprocals(1, a, out);
                    Loops.add(a, n, second);
                    addShiftReciprocals(-1, second, out);
                    return;
                }
                timesLessHalf(first, out);
                addStirling(-1, first, out);
                addStirling(1, second, out);
                Exponentials.log(second, scratch, first);
                Loops.affine(1, first, -1, first);
                Loops.multiplyAdd(n, first, out, out);
                Loops.add(a, n, second);
                shiftProducts(second, second);
                shiftProducts(a, first);
                Loops.divide(first, second, first);
                Exponentials.log(first, scratch, second);
                Vectors.addScaled(out, 1, second);
            }
        };
    }

    private static double[] spread(double[] values, double[] room) {
        if (values.length == room.length) {
            return values;
        }
        Arrays.fill(room, values[0]);
        return room;
    }

    private static void stirlingFormula(double[] z, double[] logs) {
        for (int i = 0; i < logs.length; i++) {
            logs[i] = (z[i] - 0.5) * logs[i] - z[i] + HALF_LOG_2_PI;
        }
    }

    private static void timesLessHalf(double[] z, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] *= z[i] - 0.5;
        }
    }

    private static void addStirling(double sign, double[] z, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += sign * stirling(1 / z[i]);
        }
    }

    private static void addStirlingSlope(double sign, double[] z, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] += sign * stirlingSlope(1 / z[i]);
        }
    }

    private static void shiftedTrigamma(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double r = 1 / (x[i] + SHIFT);
            double s = r * r;
            double rest = 1.0 / 30 - s * (5.0 / 66 - s * (691.0 / 2730 - s * (7.0 / 6)));
            out[i] = r + s * (0.5 + r * (1.0 / 6 - s * (1.0 / 30 - s * (1.0 / 42 - s * rest))));
        }
    }

    /** Adds 1/(x + k)² + 1/(x + k + 1)², where a negative x counts as zero. */
    private static void addTwoInverseSquares(double[] x, double k, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double z = Math.max(x[i], 0) + k;
            double r = 1 / (z * (z + 1));
            out[i] += r * (r + 2);
        }
    }

    /** Computes x(x + 1)…(x + 9), pairing the factors from the outside in. It is zero for a negative x. */
    private static void shiftProducts(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double u = Math.max(x[i], 0) * (x[i] + 9);
            out[i] = u * (u + 8) * (u + 14) * (u + 18) * (u + 20);
        }
    }

    /** Adds the logarithmic derivative of {@link #shiftProducts}. */
    private static void addShiftReciprocals(double sign, double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double u = Math.max(x[i], 0) * (x[i] + 9);
            out[i] += sign * (2 * x[i] + 9) * (1 / u + 1 / (u + 8) + 1 / (u + 14) + 1 / (u + 18) + 1 / (u + 20));
        }
    }
}
