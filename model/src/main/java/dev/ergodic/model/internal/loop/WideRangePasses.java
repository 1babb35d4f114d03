package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Unary;
import java.util.Arrays;

/**
 * The forward and backward passes of {@link MarkovPasses} on numbers that cannot underflow. Each is a fraction times
 * exp({@link #UNIT}·level), with a whole level, which is −∞ for zero. That has the range of logarithms, but a sum needs no
 * exponential or logarithm. Impossible transitions cost nothing.
 */
final class WideRangePasses {
    private static final double UNIT = 128;
    /** Fractions lie between these two. */
    private static final double LEAST = Math.exp(-UNIT);

    private static final double MOST = Math.exp(UNIT);
    /** The factor for each number of levels below the top of a sum. Further down a term is lost in rounding. */
    private static final double[] BELOW = {
        1, LEAST, Math.exp(-2 * UNIT), Math.exp(-3 * UNIT), Math.exp(-4 * UNIT), Math.exp(-5 * UNIT)
    };

    private final int states;
    private final int[] symbols;

    // The emission densities, with a row for each state and a column for each symbol.
    private final double[][] weights;
    private final double[][] weightLevels;
    private final double[] remainders;
    private final Instruction[] exponentials;

    // The possible moves, by the state that they lead to. One more state, the end, follows the last time.
    private final int[] firstMove;
    private final int[] sources;
    private final double[] chances;
    private final double[] chanceLevels;
    /** How often each move is expected to have been made. */
    private final double[] uses;

    // The forward probabilities, and the sums of moves that led to them, with the states of one time together.
    private final double[] forward;
    private final double[] levels;
    private final double[] sums;
    private final double[] tops;

    private double[] occupancy;
    private double[] earlier;

    WideRangePasses(double[][] weights, int[] symbols) {
        this.weights = weights;
        this.symbols = symbols;
        states = weights.length;
        remainders = new double[weights[0].length];
        weightLevels = new double[states][remainders.length];
        Node exp = Unary.Kind.EXP.of(Node.variable(Shape.vector(remainders.length)));
        exponentials = new Instruction[states];
        for (int j = 0; j < states; j++) {
            exponentials[j] = exp.operation().bind(exp, new double[][] {remainders}, weights[j], new Instruction[1]);
        }
        firstMove = new int[states + 2];
        sources = new int[states * (states + 1)];
        chances = new double[sources.length];
        chanceLevels = new double[sources.length];
        uses = new double[sources.length];
        forward = new double[Math.multiplyExact(states, symbols.length)];
        levels = new double[forward.length];
        sums = new double[forward.length + 1];
        tops = new double[sums.length];
        occupancy = new double[states];
        earlier = new double[states];
    }

    /** Takes the inputs of {@link ForwardBackward} and writes its output. */
    void run(double[][] in, double[] out) {
        splitEmissions(in);
        listMoves(in[1]);
        double logLikelihood = forward(in[0]);
        Arrays.fill(out, Double.isFinite(logLikelihood) ? 0 : Double.NaN);
        out[0] = logLikelihood;
        if (Double.isFinite(logLikelihood)) {
            backward(in[0], in[1], out);
        }
    }

    private void splitEmissions(double[][] in) {
        for (int j = 0; j < states; j++) {
            double[] logs = in[2 + j];
            double[] own = weightLevels[j];
            for (int s = 0; s < own.length; s++) {
                own[s] = Math.rint(logs[s] / UNIT);
            }
            // An infinite level leaves a fraction of NaN, which no sum takes.
            for (int s = 0; s < own.length; s++) {
                remainders[s] = logs[s] - UNIT * own[s];
            }
            exponentials[j].run();
        }
    }

    private void listMoves(double[] transition) {
        int move = 0;
        for (int j = 0; j <= states; j++) {
            for (int i = 0; i < states; i++) {
                double chance = j == states ? 1 : transition[i * states + j];
                if (chance > 0) {
                    sources[move] = i;
                    split(chance, 0, chances, chanceLevels, move++);
                }
            }
            firstMove[j + 1] = move;
        }
    }

    /** Stores a number with its fraction brought into range. */
    private static void split(double value, double level, double[] fractions, double[] levels, int at) {
        double fraction = value;
        double whole = level;
        if (fraction == 0) {
            fraction = 1;
            whole = Double.NEGATIVE_INFINITY;
        }
        for (; fraction < LEAST; whole--) {
            fraction *= MOST;
        }
        for (; fraction > MOST; whole++) {
            fraction *= LEAST;
        }
        fractions[at] = fraction;
        levels[at] = whole;
    }

    private double forward(double[] initial) {
        for (int j = 0; j < states; j++) {
            split(initial[j], 0, sums, tops, j);
        }
        for (int t = 0; t < symbols.length; t++) {
            int symbol = symbols[t];
            for (int j = 0; j < states; j++) {
                int at = t * states + j;
                if (t > 0) {
                    addMoves(j, (t - 1) * states, at);
                }
                split(sums[at] * weights[j][symbol], tops[at] + weightLevels[j][symbol], forward, levels, at);
            }
        }
        int end = forward.length;
        addMoves(states, end - states, end);
        return UNIT * tops[end] + Math.log(sums[end]);
    }

    /** Adds up the moves into a state, from the time whose probabilities begin at {@code before}. */
    private void addMoves(int state, int before, int at) {
        double top = Double.NEGATIVE_INFINITY;
        double sum = 0;
        for (int move = firstMove[state]; move < firstMove[state + 1]; move++) {
            int from = before + sources[move];
            double level = levels[from] + chanceLevels[move];
            double term = forward[from] * chances[move];
            if (level <= top) {
                sum += lowered(term, top - level);
            } else {
                sum = term + lowered(sum, level - top);
                top = Double.isNaN(top) ? top : level;
            }
        }
        sums[at] = Double.isFinite(top) ? sum : 1;
        tops[at] = top;
    }

    /** Returns what a fraction counts for beside one that is so many levels higher. */
    private static double lowered(double fraction, double depth) {
        return depth == 0 ? fraction : depth < BELOW.length ? fraction * BELOW[(int) depth] : 0;
    }

    /** Hands the probability of each state, given all the data, back to the states before it by their shares in it. */
    private void backward(double[] initial, double[] transition, double[] out) {
        int ofEmission = 1 + states + states * states;
        Arrays.fill(uses, 0);
        Arrays.fill(earlier, 0);
        handBack(states, forward.length - states, forward.length, 1);
        for (int t = symbols.length - 1; t >= 0; t--) {
            double[] spare = occupancy;
            occupancy = earlier;
            earlier = spare;
            Arrays.fill(earlier, 0);
            for (int j = 0; j < states; j++) {
                out[ofEmission + j * remainders.length + symbols[t]] += occupancy[j];
                if (t > 0 && occupancy[j] > 0) {
                    handBack(j, (t - 1) * states, t * states + j, occupancy[j]);
                }
            }
        }
        // What is impossible stays so, and its derivative could overflow: it is left at zero.
        for (int j = 0; j < states; j++) {
            out[1 + j] = initial[j] == 0 ? 0 : occupancy[j] / initial[j];
            for (int move = firstMove[j]; move < firstMove[j + 1]; move++) {
                int cell = sources[move] * states + j;
                out[1 + states + cell] = uses[move] / transition[cell];
            }
        }
    }

    private void handBack(int state, int before, int at, double probability) {
        double inverse = 1 / sums[at];
        for (int move = firstMove[state]; move < firstMove[state + 1]; move++) {
            int from = before + sources[move];
            double depth = tops[at] - (levels[from] + chanceLevels[move]);
            double share = lowered(forward[from] * chances[move], depth) * inverse * probability;
            uses[move] += share;
            earlier[sources[move]] += share;
        }
    }
}
