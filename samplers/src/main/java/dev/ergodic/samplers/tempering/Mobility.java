package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.chain.Warmup;
import java.util.stream.DoubleStream;

/**
 * Measures how far a move changes the log likelihood, and from that how many kernel steps a move should have. So one
 * default suits both NUTS, which forgets its start in a step, and a random walk, which takes many.
 */
final class Mobility implements Stateful {
    private static final int MOST_STEPS = 200;
    private static final int FEWEST_MOVES = 10;

    private long moves;
    private double mean;
    private double squares;
    private double squaredJumps;

    /** Returns the number of steps to start with. */
    static int firstGuess(Warmup warmup, int dimension) {
        return warmup.usesGradient() ? 1 : Math.min(2 + dimension / 2, 10);
    }

    /** Returns the steps that make the correlation fall to {@code wanted}, if these made it fall by {@code decay}. */
    static int steps(int steps, double decay, double wanted) {
        if (Double.isNaN(decay)) {
            return steps;
        }
        double factor = Math.log(wanted) / Math.log1p(-Math.min(decay, 0.95));
        return Math.clamp(Math.round(steps * Math.clamp(factor, 0.5, 3)), 1, MOST_STEPS);
    }

    void add(double before, double after) {
        if (Double.isFinite(before) && Double.isFinite(after)) {
            double deviation = after - mean;
            mean += deviation / ++moves;
            squares += deviation * (after - mean);
            squaredJumps += (after - before) * (after - before);
        }
    }

    /** Returns one minus the correlation across a move, or NaN if the log likelihood does not show it. */
    double decay(double beta, int dimension) {
        // Within one mode, β·ℓ has a variance of about d/2 at most. More lies between modes, which no kernel crosses.
        double variance = Math.min(squares / moves, dimension / (2 * beta * beta));
        return moves < FEWEST_MOVES || !(variance > 0) ? Double.NaN : squaredJumps / moves / (2 * variance);
    }

    /** Returns the median of the decays that are known, or NaN. */
    static double typical(DoubleStream decays) {
        double[] known = decays.filter(decay -> !Double.isNaN(decay)).sorted().toArray();
        return known.length == 0 ? Double.NaN : known[known.length / 2];
    }

    @Override
    public void persist(Archive archive) {
        moves = archive.carry(moves);
        mean = archive.carry(mean);
        squares = archive.carry(squares);
        squaredJumps = archive.carry(squaredJumps);
    }
}
