package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.Archive;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** A chain's kept states as a series that only grows, so that a save encodes and writes only the new ones. */
final class StateLog<S> {
    /** A run of rejections is encoded once. */
    private static final int REPEAT = -1;

    private final String name;
    private final List<S> states;
    /** For each state, its number of bytes and then those bytes, four to a number. */
    private double[] numbers = new double[0];

    private int length;
    private int encoded;

    StateLog(String name, List<S> states) {
        this.name = name;
        this.states = states;
    }

    void persist(Archive archive, StateCodec<S> codec) {
        for (; encoded < states.size(); encoded++) {
            if (repeats(encoded)) {
                append(REPEAT);
            } else {
                append(codec.encode(states.get(encoded)));
            }
        }
        length = archive.carry(length);
        if (archive.restoring()) {
            numbers = new double[length];
            states.clear();
            encoded = 0;
        }
        archive.carryGrowing(name, numbers, length);
        if (archive.restoring()) {
            decode(codec);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A rejection keeps the object, and a user's equals may overlook a field.
    private boolean repeats(int index) {
        return index > 0 && states.get(index) == states.get(index - 1);
    }

    private void decode(StateCodec<S> codec) {
        for (int at = 0; at < length; encoded++) {
            int size = (int) numbers[at++];
            if (size == REPEAT) {
                states.add(states.get(encoded - 1));
            } else {
                ByteBuffer words = ByteBuffer.allocate(size + Integer.BYTES);
                while (words.position() < size) {
                    words.putInt((int) numbers[at++]);
                }
                states.add(codec.decode(Arrays.copyOf(words.array(), size)));
            }
        }
    }

    private void append(byte[] bytes) {
        append(bytes.length);
        ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(bytes, bytes.length + Integer.BYTES));
        while (words.position() < bytes.length) {
            append(words.getInt());
        }
    }

    private void append(int word) {
        if (length == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * length + 1);
        }
        numbers[length++] = word;
    }
}
