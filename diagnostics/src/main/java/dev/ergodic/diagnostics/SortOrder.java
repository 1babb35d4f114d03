package dev.ergodic.diagnostics;

import java.util.Arrays;
import org.apache.commons.numbers.arrays.Selection;

/**
 * Sorts the indices of an array by its values, in linear time. Equal values keep their order.
 *
 * <p>A radix sort orders words that hold the leading bits of a value above its index. Those bits tell nearly all values
 * apart, so half the passes of a whole key are saved, and the few runs that share them are put right afterwards.
 */
final class SortOrder {
    private static final int BITS = 11;
    private static final int MASK = (1 << BITS) - 1;
    private static final int LEADING_BITS = 3 * BITS;
    private static final int INDEX_BITS = Long.SIZE - LEADING_BITS;
    private static final int LONGEST_INSERTION = 64;

    private final int[] starts = new int[MASK + 1];
    private final long[] keys;
    private final long[] words;
    private final long[] spareWords;
    private final int[] order;

    SortOrder(int length) {
        keys = new long[length];
        words = new long[length];
        spareWords = new long[length];
        order = new int[length];
    }

    /** Returns the last {@code wanted} indices of the order, having sorted only those and their ties. */
    static int[] ofLargest(double[] values, int wanted) {
        double[] parted = values.clone();
        Selection.select(parted, values.length - wanted);
        int[] chosen = atLeast(values, parted[values.length - wanted]);
        double[] largest = new double[chosen.length];
        Arrays.setAll(largest, i -> values[chosen[i]]);
        int[] order = new SortOrder(chosen.length).of(largest);
        int[] result = new int[wanted];
        Arrays.setAll(result, i -> chosen[order[order.length - wanted + i]]);
        return result;
    }

    private static int[] atLeast(double[] values, double floor) {
        int[] indices = new int[values.length];
        int count = 0;
        for (int i = 0; i < values.length; i++) {
            if (values[i] >= floor) {
                indices[count++] = i;
            }
        }
        return Arrays.copyOf(indices, count);
    }

    /** Returns the indices from the smallest value to the largest, in an array that the next call overwrites. */
    int[] of(double[] values) {
        for (int i = 0; i < keys.length; i++) {
            // These keys are ordered as the values are.
            long bits = Double.doubleToRawLongBits(values[i]);
            keys[i] = bits ^ (bits >> 63 >>> 1);
            order[i] = i;
        }
        sort(0, order.length);
        return order;
    }

    /** The keys of a run differ in fewer bits than are sorted here, so this calls itself one level deep at most. */
    private void sort(int from, int to) {
        if (to - from <= LONGEST_INSERTION) {
            sortByInsertion(from, to);
            return;
        }
        int dropped = pack(from, to);
        sortByDigit(spareWords, words, from, to, INDEX_BITS);
        sortByDigit(words, spareWords, from, to, INDEX_BITS + BITS);
        sortByDigit(spareWords, words, from, to, INDEX_BITS + 2 * BITS);
        unpack(from, to);
        if (dropped > 0) {
            sortRuns(from, to);
        }
    }

    /** Makes the words, from the leading bits in which the keys differ. Returns how many bits found no room. */
    private int pack(int from, int to) {
        long differing = 0;
        for (int i = from; i < to; i++) {
            differing |= keys[order[i]] ^ keys[order[from]];
        }
        int dropped = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - LEADING_BITS);
        for (int i = from; i < to; i++) {
            spareWords[i] = (keys[order[i]] ^ Long.MIN_VALUE) >>> dropped << INDEX_BITS | order[i];
        }
        return dropped;
    }

    private void unpack(int from, int to) {
        for (int i = from; i < to; i++) {
            order[i] = (int) words[i] & Integer.MAX_VALUE;
        }
    }

    private void sortByDigit(long[] source, long[] target, int from, int to, int shift) {
        Arrays.fill(starts, 0);
        for (int i = from; i < to; i++) {
            starts[(int) (source[i] >>> shift) & MASK]++;
        }
        int total = from;
        for (int digit = 0; digit <= MASK; digit++) {
            int count = starts[digit];
            starts[digit] = total;
            total += count;
        }
        for (int i = from; i < to; i++) {
            target[starts[(int) (source[i] >>> shift) & MASK]++] = source[i];
        }
    }

    private void sortRuns(int from, int to) {
        int first = from;
        for (int i = from + 1; i <= to; i++) {
            if (i == to || (words[i] ^ words[first]) >>> INDEX_BITS != 0) {
                if (i - first > 1) {
                    sort(first, i);
                }
                first = i;
            }
        }
    }

    private void sortByInsertion(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            int index = order[i];
            int place = i;
            for (; place > from && keys[order[place - 1]] > keys[index]; place--) {
                order[place] = order[place - 1];
            }
            order[place] = index;
        }
    }
}
