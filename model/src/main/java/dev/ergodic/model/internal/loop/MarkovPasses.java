package dev.ergodic.model.internal.loop;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Loops;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Unary;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The kernel of {@link ForwardBackward}. Where no transition is nearly impossible it works on probabilities, which it
 * rescales now and then. Otherwise a state that has underflowed could matter later, so it uses {@link WideRangePasses}.
 */
final class MarkovPasses extends Instruction {
    private static final double RARE = 1e-50;
    private static final double TOLERANCE = 1e-6;

    private final int states;
    private final int times;
    private final int[] symbols;
    /** How often each symbol occurs. */
    private final double[] counts;
    /** Where the derivatives by the emissions begin in the output. */
    private final int ofEmission;
    // These have a row for each state.
    private final double[][] weights;
    private final double[][] forward;

    private final double[] exponents;
    private final double[] shifts;
    private final Instruction[] exponentials;
    /** Null for two states with a symbol for each time, which have a kernel of their own. */
    private final @Nullable ScaledPasses scaled;
    /** Null until it is needed, which for most chains is never. */
    private @Nullable WideRangePasses wide;

    MarkovPasses(Operation operation, double[][] in, double[] out, int[] symbols) {
        super(operation, in, out);
        states = in[0].length;
        times = symbols.length;
        this.symbols = symbols;
        counts = new double[in[2].length];
        for (int symbol : symbols) {
            counts[symbol]++;
        }
        ofEmission = 1 + states + states * states;
        exponents = new double[counts.length];
        weights = new double[states][counts.length];
        forward = new double[states][times];
        shifts = new double[counts.length];
        scaled = states == 2 && counts.length == times ? null : new ScaledPasses(weights, forward, symbols);
        Node exp = (scaled == null ? Unary.Kind.DECAY : Unary.Kind.EXP).of(Node.variable(Shape.vector(counts.length)));
        exponentials = new Instruction[states];
        for (int j = 0; j < states; j++) {
            exponentials[j] = exp.operation().bind(exp, new double[][] {exponents}, weights[j], new Instruction[1]);
        }
    }

    @Override
    public void run() {
        double rarest = rarest(in[0], 0);
        for (int i = 0; i < states; i++) {
            rarest = Math.min(rarest, rarest(in[1], i * states));
        }
        if (!(rarest >= 0)) {
            Arrays.fill(out, Double.NaN);
            return;
        }
        double shift = rarest > RARE ? shiftEmissions() : Double.NaN;
        if (!Double.isFinite(shift)) {
            wide = wide != null ? wide : new WideRangePasses(weights, symbols);
            wide.run(in, out);
            return;
        }
        out[0] = shift + (scaled == null ? onTwoStates() : onProbabilities(scaled));
    }

    /** Returns the smallest of one row of probabilities, or NaN if they do not sum to one. */
    private double rarest(double[] probabilities, int from) {
        double sum = 0;
        double smallest = 1;
        for (int i = from; i < from + states; i++) {
            sum += probabilities[i];
            smallest = Math.min(smallest, probabilities[i]);
        }
        return Math.abs(sum - 1) <= TOLERANCE ? smallest : Double.NaN;
    }

    /** Finds the largest log emission density of each symbol, and returns their sum over time. */
    private double shiftEmissions() {
        Loops.max(in[2], in[in.length - 1], shifts);
        for (int j = 1; j < states - 1; j++) {
            Loops.max(shifts, in[2 + j], shifts);
        }
        return Vectors.dot(counts, shifts);
    }

    /** Of two weights one is 1, so a single exponential serves. The choice is written without a branch, for SIMD. */
    private void weighTwoStates(double[] w0, double[] w1) {
        double[] gaps = exponents;
        Loops.subtract(in[3], in[2], gaps);
        exponentials[0].run();
        for (int t = 0; t < gaps.length; t++) {
            w1[t] = Math.max(w0[t], Math.min(1, gaps[t] * Double.MAX_VALUE));
        }
        for (int t = 0; t < gaps.length; t++) {
            w0[t] = Math.max(w0[t], Math.min(1, gaps[t] * -Double.MAX_VALUE));
        }
    }

    /** The same as {@link #onProbabilities}, with the loops over states written out. */
    private double onTwoStates() {
        double[] w0 = weights[0];
        double[] w1 = weights[1];
        weighTwoStates(w0, w1);
        double[] forward0 = forward[0];
        double[] forward1 = forward[1];
        double[] p = in[1];
        double p00 = p[0];
        double p01 = p[1];
        double p10 = p[2];
        double p11 = p[3];
        double last0 = in[0][0] * w0[0];
        double last1 = in[0][1] * w1[0];
        forward0[0] = last0;
        forward1[0] = last1;
        double logScale = 0;
        for (int t = 1; t < times; t++) {
            double mass = last0 + last1;
            if (mass < ScaledPasses.SMALL) {
                logScale += Math.log(mass);
                w0[t] /= mass;
                w1[t] /= mass;
            }
            // Grouped so that each step waits for only one product and one sum.
            double next0 = last0 * (p00 * w0[t]) + last1 * (p10 * w0[t]);
            last1 = last0 * (p01 * w1[t]) + last1 * (p11 * w1[t]);
            last0 = next0;
            forward0[t] = last0;
            forward1[t] = last1;
        }
        double total = last0 + last1;
        double b0 = 1 / total;
        double b1 = b0;
        double c0 = 0;
        double c1 = 0;
        double d00 = 0;
        double d01 = 0;
        double d10 = 0;
        double d11 = 0;
        for (int t = times - 1; t >= 0; t--) {
            double a0 = forward0[t];
            double a1 = forward1[t];
            out[ofEmission + t] = a0 * b0;
            out[ofEmission + times + t] = a1 * b1;
            d00 += a0 * c0;
            d01 += a0 * c1;
            d10 += a1 * c0;
            d11 += a1 * c1;
            c0 = w0[t] * b0;
            c1 = w1[t] * b1;
            b0 = p00 * c0 + p01 * c1;
            b1 = p10 * c0 + p11 * c1;
        }
        out[1] = c0;
        out[2] = c1;
        out[3] = d00;
        out[4] = d01;
        out[5] = d10;
        out[6] = d11;
        return logScale + Math.log(total);
    }

    private double onProbabilities(ScaledPasses passes) {
        for (int j = 0; j < states; j++) {
            Loops.subtract(in[2 + j], shifts, exponents);
            exponentials[j].run();
        }
        return passes.run(in[0], in[1], out);
    }
}
