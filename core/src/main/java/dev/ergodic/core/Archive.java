package dev.ergodic.core;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Carries state out of a run or back into it. When saving, each method stores its argument and returns it. When
 * restoring, it returns what was stored, or writes that into the array. So {@code count = archive.carry(count)} does
 * both, and the two cannot drift apart.
 */
public interface Archive {
    /** Returns whether state is being read back. */
    boolean restoring();

    /** Carries a whole number. */
    long carry(long value);

    /** Carries an array of any length; use the returned one. */
    byte[] carry(byte[] bytes);

    /** Carries a whole number. */
    default int carry(int value) {
        return Math.toIntExact(carry((long) value));
    }

    /** Carries a flag. */
    default boolean carry(boolean value) {
        return carry(value ? 1L : 0L) != 0;
    }

    /** Carries a number, bit for bit. */
    default double carry(double value) {
        return Double.longBitsToDouble(carry(Double.doubleToRawLongBits(value)));
    }

    /** Carries a text. */
    default String carry(String text) {
        return new String(carry(text.getBytes(StandardCharsets.UTF_8)), StandardCharsets.UTF_8);
    }

    /** Carries the contents of an array in place. It must have the same length both times. */
    default void carry(double[] values) {
        for (int i = 0; i < values.length; i++) {
            values[i] = carry(values[i]);
        }
    }

    /** Carries numbers of any count; use the returned array. */
    default double[] carryAnyLength(double[] values) {
        double[] carried = Arrays.copyOf(values, carry(values.length));
        carry(carried);
        return carried;
    }

    /**
     * Carries a list of any length; use the returned one.
     *
     * @param blank what {@code carrier} is handed in place of each item when restoring
     */
    default <E> List<E> carryList(List<E> items, E blank, UnaryOperator<E> carrier) {
        List<E> carried = new ArrayList<>();
        for (int i = 0, count = carry(items.size()); i < count; i++) {
            carried.add(carrier.apply(restoring() ? blank : items.get(i)));
        }
        return carried;
    }

    /**
     * Carries the first {@code length} values of a series that only ever grows, such as draws, so that a repeated save
     * costs only what is new. The name tells it from the run's other series. Carry the length first.
     */
    default void carryGrowing(String name, double[] values, int length) {
        for (int i = 0; i < length; i++) {
            values[i] = carry(values[i]);
        }
    }

    /**
     * Carries state that the run can do without. Returns false if what was saved does not fit it, as after an upgrade.
     * The state is then spoilt, and must be made anew.
     */
    default boolean carryIfItFits(Stateful state) {
        state.persist(this);
        return true;
    }
}
