package dev.ergodic.core;

import dev.ergodic.core.internal.VariableNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Finds stuck and duplicated chains, both of which can pass ESS and R-hat. */
final class ChainMovement {
    /** A discrete variable may sit still, or match another chain, by chance; not where this many moves are usual. */
    private static final int MANY_MOVES = 30;

    private final List<String> names;
    private final double[][][] values;
    private final int[] free;
    private final int chains;
    private final int length;

    ChainMovement(List<String> names, double[][][] values, IntPredicate constant) {
        this.names = names;
        this.values = values;
        free = IntStream.range(0, values.length).filter(constant.negate()).toArray();
        chains = values[0].length;
        length = values[0][0].length;
    }

    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        List<Integer> stuck = new ArrayList<>();
        for (int chain = 0; chain < chains; chain++) {
            if (standsStill(chain)) {
                stuck.add(chain);
            }
        }
        if (!stuck.isEmpty()) {
            problems.add(Problem.failure(
                    (stuck.size() == 1
                                    ? "Chain " + stuck.getFirst() + " is"
                                    : "Chains " + VariableNames.list(stuck, 8) + " are")
                            + " stuck at one point.",
                    "Start elsewhere, warm up for longer or take smaller steps, and check the density there."));
        }
        List<String> still = new ArrayList<>();
        for (int v : free) {
            if (isStuck(values[v], stuck)) {
                still.add(names.get(v));
            }
        }
        if (!still.isEmpty()) {
            problems.add(
                    Problem.failure(
                            "In some or all chains, " + VariableNames.list(still, 3)
                                    + (still.size() == 1 ? " is" : " are") + " stuck at one value.",
                            "Check that the sampler updates every variable. One that is meant to be constant need not be recorded."));
        }
        List<String> copies = copies();
        if (!copies.isEmpty()) {
            problems.add(Problem.failure(
                    "Some chains are duplicates: " + VariableNames.list(copies, 3) + ".",
                    "Give each chain its own random numbers: use only the generator that the sampler is handed."));
        }
        return problems;
    }

    private boolean standsStill(int chain) {
        for (int v : free) {
            if (moves(values[v][chain], 0) > 0) {
                return false;
            }
        }
        return free.length > 0;
    }

    /** Returns whether a variable stands still in chains that otherwise move. */
    private boolean isStuck(double[][] variable, List<Integer> stuckChains) {
        int fewest = MANY_MOVES;
        int most = 0;
        for (int chain = 0; chain < chains; chain++) {
            if (!stuckChains.contains(chain)) {
                int moves = moves(variable[chain], 0);
                fewest = Math.min(fewest, moves);
                most = Math.max(most, moves);
            }
        }
        return fewest == 0 && (most == 0 || most >= MANY_MOVES);
    }

    /** Compares the second halves, since chains that share their random numbers merge even from different starts. */
    private List<String> copies() {
        List<String> copies = new ArrayList<>();
        int from = length / 2;
        for (int chain = 1; chain < chains; chain++) {
            for (int earlier = 0; earlier < chain; earlier++) {
                if (coincide(chain, earlier, from)) {
                    copies.add(chain + " repeats " + earlier);
                    break;
                }
            }
        }
        return copies;
    }

    private boolean coincide(int chain, int other, int from) {
        boolean lively = false;
        for (int v : free) {
            if (!Arrays.equals(values[v][chain], from, length, values[v][other], from, length)) {
                return false;
            }
            lively = lively || moves(values[v][chain], from) >= Math.min(MANY_MOVES, length / 4 + 1);
        }
        return lively;
    }

    /** Counts the changes of value, up to {@link #MANY_MOVES}. */
    private static int moves(double[] chain, int from) {
        int moves = 0;
        for (int i = from + 1; i < chain.length && moves < MANY_MOVES; i++) {
            moves += chain[i] == chain[i - 1] ? 0 : 1;
        }
        return moves;
    }
}
