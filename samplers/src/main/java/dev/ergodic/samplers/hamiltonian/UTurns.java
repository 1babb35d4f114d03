package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Vectors;
import java.util.Arrays;

/**
 * Watches a doubling trajectory for U-turns, in memory proportional to its depth.
 *
 * <p>With ρ the sum of the momenta of a span, the span has turned unless ρ·p > 0 at both its ends. Each time two halves
 * join, three spans are tested: the whole, and each half with the nearest state of the other. Without the last two,
 * nearly independent Gaussians miss their turns.
 */
final class UTurns {
    private final int dimension;
    /** The momentum at the start of each open span, by the number of bits set in the state's index. */
    private double[][] firsts = {};
    /** The last momentum and the sum of each complete half that awaits its sibling, by level. */
    private double[][] lasts = {};

    private double[][] sums = {};
    private final double[] trajectorySum;
    private final double[] joint;

    UTurns(int dimension) {
        this.dimension = dimension;
        trajectorySum = new double[dimension];
        joint = new double[dimension];
    }

    /** Prepares for 2^depth new states beyond the end that has this momentum. */
    void startSubtree(int depth, double[] momentum) {
        Vectors.copy(momentum, joint);
        while (sums.length <= depth) {
            firsts = withRow(firsts);
            lasts = withRow(lasts);
            sums = withRow(sums);
        }
    }

    private double[][] withRow(double[][] rows) {
        double[][] more = Arrays.copyOf(rows, rows.length + 1);
        more[rows.length] = new double[dimension];
        return more;
    }

    /** Adds the subtree's next state, and returns whether any span that ends with it has turned. */
    boolean turnsAt(int index, double[] momentum) {
        int joins = Integer.numberOfTrailingZeros(~index);
        int bits = Integer.bitCount(index);
        if (joins == 0) {
            Vectors.copy(momentum, firsts[bits]);
            return false;
        }
        double[] sum = sums[joins];
        if (pairTurns(firsts[bits - 1], momentum, sum)) {
            return true;
        }
        for (int level = 1; level < joins; level++) {
            if (joinTurns(firsts[bits - level - 1], lasts[level], sums[level], firsts[bits - level], momentum, sum)) {
                return true;
            }
        }
        Vectors.copy(momentum, lasts[joins]);
        return false;
    }

    /** Joins the finished subtree to the trajectory, given the momenta at the far and the new end. */
    boolean trajectoryTurns(int depth, double[] farEnd, double[] newEnd) {
        if (depth == 0) {
            return pairTurns(farEnd, newEnd, trajectorySum);
        }
        return joinTurns(newEnd, firsts[0], sums[depth], joint, farEnd, trajectorySum);
    }

    private static boolean pairTurns(double[] first, double[] second, double[] sum) {
        double atFirst = 0;
        double atSecond = 0;
        for (int i = 0; i < sum.length; i++) {
            sum[i] = first[i] + second[i];
            atFirst += sum[i] * first[i];
            atSecond += sum[i] * second[i];
        }
        return !(Math.min(atFirst, atSecond) > 0);
    }

    /** Tests the join of halves A and B, given the momenta at their outer and inner ends. Adds A's sum to B's. */
    private static boolean joinTurns(
            double[] outerA, double[] innerA, double[] sumA, double[] innerB, double[] outerB, double[] sumB) {
        double wholeAtA = 0;
        double wholeAtB = 0;
        double longAOuter = 0;
        double longAInner = 0;
        double longBInner = 0;
        double longBOuter = 0;
        for (int i = 0; i < sumB.length; i++) {
            double longA = sumA[i] + innerB[i];
            double longB = sumB[i] + innerA[i];
            double whole = sumA[i] + sumB[i];
            wholeAtA += whole * outerA[i];
            wholeAtB += whole * outerB[i];
            longAOuter += longA * outerA[i];
            longAInner += longA * innerB[i];
            longBInner += longB * innerA[i];
            longBOuter += longB * outerB[i];
            sumB[i] = whole;
        }
        // One branch in place of six: compiled code is thrown away when a branch is first taken.
        double leastOfParts = Math.min(Math.min(longAOuter, longAInner), Math.min(longBInner, longBOuter));
        return !(Math.min(Math.min(wholeAtA, wholeAtB), leastOfParts) > 0);
    }
}
