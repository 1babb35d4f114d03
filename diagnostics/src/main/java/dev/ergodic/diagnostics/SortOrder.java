package dev.ergodic.diagnostics;

import java.util.Arrays;
import org.apache.commons.numbers.arrays.Selection;

/** Sorts the indices of an array by its values, in linear time. Equal values keep their order. */
final class SortOrder {
    private static final int BITS = 11;
    private static final int MASK = (1 << BITS) - 1;

    private final int[] starts = new int[MASK + 1];
    private long[] keys;
    private long[] spareKeys;
    private int[] order;
    private int[] spareOrder;

    SortOrder(int length) {
        keys = new long[length];
        spareKeys = new long[length];
        order = new int[length];
        spareOrder = new int[length];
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
            // Read as unsigned numbers, these keys are ordered as the values are.
            long bits = Double.doubleToRawLongBits(values[i]);
            keys[i] = bits ^ (bits >> 63 | Long.MIN_VALUE);
            order[i] = i;
        }
        for (int shift = 0; shift < Long.SIZE; shift += BITS) {
            sortByDigit(shift);
        }
        return order;
    }

    private void sortByDigit(int shift) {
        long[] from = keys;
        long[] to = spareKeys;
        int[] fromOrder = order;
        int[] toOrder = spareOrder;
        Arrays.fill(starts, 0);
        for (long key : from) {
            starts[(int) (key >>> shift) & MASK]++;
        }
        int total = 0;
        for (int digit = 0; digit <= MASK; digit++) {
            int count = starts[digit];
            starts[digit] = total;
            total += count;
        }
        for (int i = 0; i < from.length; i++) {
            int place = starts[(int) (from[i] >>> shift) & MASK]++;
            to[place] = from[i];
            toOrder[place] = fromOrder[i];
        }
        keys = to;
        spareKeys = from;
        order = toOrder;
        spareOrder = fromOrder;
    }
}
