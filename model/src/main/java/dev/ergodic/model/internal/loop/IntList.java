package dev.ergodic.model.internal.loop;

import java.util.Arrays;

/** A growing list of ints. */
final class IntList {
    private int[] values = new int[16];
    private int size;

    void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    int size() {
        return size;
    }

    /** Returns the values, and starts again. */
    int[] drain() {
        int[] all = Arrays.copyOf(values, size);
        size = 0;
        return all;
    }
}
