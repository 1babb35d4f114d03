package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Sums;
import java.util.Arrays;

/** The forward and backward passes of {@link MarkovPasses} on probabilities, which are rescaled now and then. */
final class ScaledPasses {
    static final double SMALL = 1e-100;

    /** Up to this many states are held in local variables. Those that a chain lacks have probability zero. */
    private static final int FEW = 4;

    private final int states;
    private final int width;
    private final int[] symbols;
    private final double[] p;
    /** The factor that the forward probabilities got at each time. */
    private final double[] scales;

    // These have a row for each state, and a column for each symbol.
    private final double[][] weights;
    private final double[][] occupancy;

    // These have a row for each state, and a column for each time.
    private final double[][] forward;
    /** The derivative by the predicted probability of the next time. */
    private final double[][] later;

    private final double[] predicted;
    private final double[] current;
    private final double[] backward;
    private final Sums sums = new Sums();

    /** Ties the passes to the emission weights, of which the largest is one for each symbol. */
    ScaledPasses(double[][] byState, double[][] scratch, int[] symbols) {
        this.symbols = symbols;
        states = byState.length;
        width = Math.max(FEW, states);
        weights = Arrays.copyOf(byState, width);
        forward = Arrays.copyOf(scratch, width);
        for (int j = states; j < width; j++) {
            weights[j] = new double[byState[0].length];
            forward[j] = new double[symbols.length];
        }
        occupancy = new double[width][byState[0].length];
        later = new double[width][symbols.length];
        scales = new double[symbols.length];
        p = new double[width * width];
        predicted = new double[width];
        current = new double[width];
        backward = new double[width];
    }

    /** Writes the derivatives as {@link ForwardBackward} lays them out, and returns the log likelihood. */
    double run(double[] initial, double[] transition, double[] out) {
        System.arraycopy(initial, 0, predicted, 0, states);
        for (int i = 0; i < states; i++) {
            System.arraycopy(transition, i * states, p, i * width, states);
        }
        double logScale = width == FEW ? forwardFew() : forwardMany();
        double total = 0;
        for (int j = 0; j < width; j++) {
            total += forward[j][symbols.length - 1];
            Arrays.fill(occupancy[j], 0);
        }
        if (width == FEW) {
            backwardFew(1 / total);
        } else {
            backwardMany(1 / total);
        }
        System.arraycopy(current, 0, out, 1, states);
        int symbolCount = occupancy[0].length;
        for (int i = 0; i < states; i++) {
            for (int j = 0; j < states; j++) {
                out[1 + states + i * states + j] = sums.dot(forward[i], later[j]);
            }
            System.arraycopy(occupancy[i], 0, out, 1 + states + states * states + i * symbolCount, symbolCount);
        }
        return logScale + Math.log(total);
    }

    private double forwardMany() {
        double logScale = 0;
        for (int t = 0; t < symbols.length; t++) {
            double mass = 0;
            for (int j = 0; j < states; j++) {
                current[j] = predicted[j] * weights[j][symbols[t]];
                mass += current[j];
            }
            double scale = mass < SMALL ? 1 / mass : 1;
            logScale -= scale == 1 ? 0 : Math.log(scale);
            scales[t] = scale;
            for (int j = 0; j < states; j++) {
                forward[j][t] = current[j] * scale;
                double sum = 0;
                for (int i = 0; i < states; i++) {
                    sum += current[i] * p[i * states + j];
                }
                predicted[j] = sum * scale;
            }
        }
        return logScale;
    }

    private void backwardMany(double last) {
        Arrays.fill(backward, last);
        Arrays.fill(current, 0);
        for (int t = symbols.length - 1; t >= 0; t--) {
            int symbol = symbols[t];
            for (int j = 0; j < states; j++) {
                occupancy[j][symbol] += forward[j][t] * backward[j];
                later[j][t] = current[j];
                current[j] = weights[j][symbol] * (backward[j] * scales[t]);
            }
            for (int i = 0; i < states; i++) {
                double sum = 0;
                for (int j = 0; j < states; j++) {
                    sum += p[i * states + j] * current[j];
                }
                backward[i] = sum;
            }
        }
    }

    /** The same as {@link #forwardMany}, with the loops over states written out. */
    private double forwardFew() {
        double[] w0 = weights[0];
        double[] w1 = weights[1];
        double[] w2 = weights[2];
        double[] w3 = weights[3];
        double[] f0 = forward[0];
        double[] f1 = forward[1];
        double[] f2 = forward[2];
        double[] f3 = forward[3];
        double next0 = predicted[0];
        double next1 = predicted[1];
        double next2 = predicted[2];
        double next3 = predicted[3];
        Arrays.fill(scales, 1);
        double logScale = 0;
        for (int t = 0; t < symbols.length; t++) {
            int symbol = symbols[t];
            double a0 = next0 * w0[symbol];
            double a1 = next1 * w1[symbol];
            double a2 = next2 * w2[symbol];
            double a3 = next3 * w3[symbol];
            double mass = (a0 + a1) + (a2 + a3);
            if (mass < SMALL) {
                double scale = 1 / mass;
                scales[t] = scale;
                logScale -= Math.log(scale);
                a0 *= scale;
                a1 *= scale;
                a2 *= scale;
                a3 *= scale;
            }
            f0[t] = a0;
            f1[t] = a1;
            f2[t] = a2;
            f3[t] = a3;
            next0 = (a0 * p[0] + a1 * p[4]) + (a2 * p[8] + a3 * p[12]);
            next1 = (a0 * p[1] + a1 * p[5]) + (a2 * p[9] + a3 * p[13]);
            next2 = (a0 * p[2] + a1 * p[6]) + (a2 * p[10] + a3 * p[14]);
            next3 = (a0 * p[3] + a1 * p[7]) + (a2 * p[11] + a3 * p[15]);
        }
        return logScale;
    }

    /** The same as {@link #backwardMany}, with the loops over states written out. */
    private void backwardFew(double last) {
        double[] w0 = weights[0];
        double[] w1 = weights[1];
        double[] w2 = weights[2];
        double[] w3 = weights[3];
        double b0 = last;
        double b1 = last;
        double b2 = last;
        double b3 = last;
        double c0 = 0;
        double c1 = 0;
        double c2 = 0;
        double c3 = 0;
        double[] f0 = forward[0];
        double[] f1 = forward[1];
        double[] f2 = forward[2];
        double[] f3 = forward[3];
        double[] later0 = later[0];
        double[] later1 = later[1];
        double[] later2 = later[2];
        double[] later3 = later[3];
        double[] in0 = occupancy[0];
        double[] in1 = occupancy[1];
        double[] in2 = occupancy[2];
        double[] in3 = occupancy[3];
        for (int t = symbols.length - 1; t >= 0; t--) {
            int symbol = symbols[t];
            in0[symbol] += f0[t] * b0;
            in1[symbol] += f1[t] * b1;
            in2[symbol] += f2[t] * b2;
            in3[symbol] += f3[t] * b3;
            later0[t] = c0;
            later1[t] = c1;
            later2[t] = c2;
            later3[t] = c3;
            double scale = scales[t];
            if (scale != 1) {
                b0 *= scale;
                b1 *= scale;
                b2 *= scale;
                b3 *= scale;
            }
            c0 = w0[symbol] * b0;
            c1 = w1[symbol] * b1;
            c2 = w2[symbol] * b2;
            c3 = w3[symbol] * b3;
            b0 = (p[0] * c0 + p[1] * c1) + (p[2] * c2 + p[3] * c3);
            b1 = (p[4] * c0 + p[5] * c1) + (p[6] * c2 + p[7] * c3);
            b2 = (p[8] * c0 + p[9] * c1) + (p[10] * c2 + p[11] * c3);
            b3 = (p[12] * c0 + p[13] * c1) + (p[14] * c2 + p[15] * c3);
        }
        current[0] = c0;
        current[1] = c1;
        current[2] = c2;
        current[3] = c3;
    }
}
