package dev.ergodic.samplers.independent;

import dev.ergodic.core.KeyedRandom;
import java.util.stream.IntStream;

/**
 * Halton's (1960) points under a nested scramble: each digit goes through a random affine map that depends on the digits
 * before it (Owen 1995; Matoušek 1998). Every point is uniform, and together they stay evenly spread.
 */
final class ScrambledHalton {
    /** Cells finer than this are filled at random, which no feasible number of points can tell from stratifying them. */
    private static final long FINEST_CELLS = 1 << 22;

    private final int[] bases;

    ScrambledHalton(int dimension) {
        bases = IntStream.iterate(2, n -> n + 1)
                .filter(n -> IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(divisor -> n % divisor == 0))
                .limit(dimension)
                .toArray();
    }

    /** Overwrites {@code u} with a point of the scramble that {@code key} picks, strictly inside the unit cube. */
    void point(long key, int index, double[] u) {
        for (int axis = 0; axis < bases.length; axis++) {
            u[axis] = coordinate(hash(key, axis), index, bases[axis]);
        }
    }

    private static double coordinate(long key, int index, int base) {
        long state = key;
        int rest = index;
        long cell = 0;
        long cells = 1;
        while (cells < FINEST_CELLS) {
            long scrambled = ((state >>> 32) * base) >>> 32;
            int digit = 0;
            if (rest > 0) {
                digit = rest % base;
                rest /= base;
                long multiplier = 1 + (((state & 0xffffffffL) * (base - 1)) >>> 32);
                scrambled = (scrambled + multiplier * digit) % base;
            }
            cell = cell * base + scrambled;
            cells *= base;
            state = hash(state, digit);
        }
        return Math.min((cell + openUnit(hash(state, rest))) / cells, Math.nextDown(1.0));
    }

    /** Turns random bits into a uniform number that is neither 0 nor 1. */
    static double openUnit(long bits) {
        return ((bits >>> 12) + 0.5) * 0x1p-52;
    }

    private static long hash(long state, int next) {
        return KeyedRandom.mix(state + 0x9e3779b97f4a7c15L * (next + 1L));
    }
}
