package dev.ergodic.model.internal.expr;

import java.util.Arrays;

/** A growing list of ints. */
public final class IntList {
    private int[] values = new int[16];
    private int size;

    public void add(int value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
        }
        values[size++] = value;
    }

    /** Returns the values, and starts again. */
    public int[] drain() {
        int[] all = Arrays.copyOf(values, size);
        size = 0;
        return all;
    }
}
