package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.chain.Kernel;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Hands what one kernel has learned on to others, by way of {@link Stateful#persist}. */
final class KernelState implements Archive {
    private final List<byte[]> items = new ArrayList<>();
    private int next = -1;

    static KernelState of(Kernel kernel) {
        KernelState state = new KernelState();
        kernel.persist(state);
        return state;
    }

    void copyTo(Kernel kernel) {
        next = 0;
        kernel.persist(this);
    }

    @Override
    public boolean restoring() {
        return next >= 0;
    }

    @Override
    public long carry(long value) {
        return ByteBuffer.wrap(
                        carry(ByteBuffer.allocate(Long.BYTES).putLong(value).array()))
                .getLong();
    }

    @Override
    public byte[] carry(byte[] bytes) {
        if (restoring()) {
            return items.get(next++).clone();
        }
        items.add(bytes.clone());
        return bytes;
    }
}
