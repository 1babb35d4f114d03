package dev.ergodic.model;

import dev.ergodic.core.KeyedRandom;

/**
 * The states of a few consecutive draws, for one thread at a time. Each step of a forecast waits for the one before it,
 * so it is quicker to take a step in several draws before the next. No value depends on how draws are batched.
 */
final class DrawBatch {
    private static final int MOST_DRAWS = 16;
    private static final int MOST_NUMBERS = 1 << 20;

    final KeyedRandom random;

    private final double[][] positions;
    private final int stateSize;
    private final PredictedSteps.Action[] actions;
    private final double[][] states;
    private final long[] keys;
    private int first = -1;
    private int count;

    /** Takes the actions that complete a state which starts with a position. */
    DrawBatch(double[][] positions, long seed, int stateSize, boolean looksAhead, PredictedSteps.Action[] actions) {
        this.positions = positions;
        this.stateSize = stateSize;
        this.actions = actions;
        random = new KeyedRandom(seed);
        states = new double[looksAhead ? Math.clamp(MOST_NUMBERS / stateSize, 1, MOST_DRAWS) : 1][0];
        keys = new long[states.length];
    }

    /** Returns the complete state of a draw, which holds until the next call. */
    double[] stateOf(int draw) {
        if (draw < first || draw >= first + count) {
            int wanted = draw == first + count ? Math.min(states.length, positions.length - draw) : 1;
            try {
                simulate(draw, wanted);
            } catch (RuntimeException e) {
                count = 0;
                if (wanted == 1) {
                    throw e;
                }
                // The failure may belong to a later draw, which nobody has asked for yet.
                first = -1;
                return stateOf(draw);
            }
        }
        return states[draw - first];
    }

    private void simulate(int from, int draws) {
        first = from;
        count = draws;
        for (int lane = 0; lane < count; lane++) {
            double[] position = positions[draw(lane)];
            if (states[lane].length < stateSize) {
                states[lane] = new double[stateSize];
            }
            System.arraycopy(position, 0, states[lane], 0, position.length);
            keys[lane] = random.rekey(-1, draw(lane)).nextLong();
        }
        for (PredictedSteps.Action action : actions) {
            action.run(this);
        }
    }

    int count() {
        return count;
    }

    int draw(int lane) {
        return first + lane;
    }

    double[] state(int lane) {
        return states[lane];
    }

    /** Returns a hash of the seed and the number of the draw. */
    long key(int lane) {
        return keys[lane];
    }
}
