package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Turns state into a section. Each item is tagged with its type, so that a reader notices a changed layout. */
public final class StateWriter implements Archive {
    private final @Nullable Save save;
    private ByteBuffer bytes = ByteBuffer.allocate(256);

    private StateWriter(@Nullable Save save) {
        this.save = save;
    }

    public static byte[] bytesOf(Stateful state, @Nullable Save save) {
        StateWriter writer = new StateWriter(save);
        state.persist(writer);
        return Arrays.copyOf(writer.bytes.array(), writer.bytes.position());
    }

    @Override
    public boolean restoring() {
        return false;
    }

    @Override
    public long carry(long value) {
        item(Layout.WHOLE, Long.BYTES).putLong(value);
        return value;
    }

    @Override
    public double carry(double value) {
        item(Layout.NUMBER, Double.BYTES).putDouble(value);
        return value;
    }

    @Override
    public byte[] carry(byte[] content) {
        item(Layout.BYTES, (long) Integer.BYTES + content.length)
                .putInt(content.length)
                .put(content);
        return content;
    }

    @Override
    public void carry(double[] values) {
        item(Layout.ARRAY, Integer.BYTES + (long) Double.BYTES * values.length).putInt(values.length);
        for (double value : values) {
            bytes.putDouble(value);
        }
    }

    @Override
    public void carryGrowing(String name, double[] values, int length) {
        item(Layout.GROWING, 0);
        if (save == null) {
            Archive.super.carryGrowing(name, values, length);
        } else {
            save.grow(name, values, length);
        }
    }

    @Override
    public boolean carryIfItFits(Stateful state) {
        carry(bytesOf(state, save));
        return true;
    }

    private ByteBuffer item(byte tag, long size) {
        if (bytes.remaining() <= size) {
            int capacity = Math.toIntExact(bytes.capacity() * 3L / 2 + size + 1);
            bytes = ByteBuffer.allocate(capacity).put(bytes.flip());
        }
        return bytes.put(tag);
    }
}
