package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.Require;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives state back from a section, and throws as soon as it is asked for something other than what was saved. */
public final class StateReader implements Archive {
    private static final String MISFIT = "the state is laid out in another way";

    private final ByteBuffer bytes;
    private final @Nullable SavedRun saved;

    public StateReader(byte[] section, @Nullable SavedRun saved) {
        bytes = ByteBuffer.wrap(section);
        this.saved = saved;
    }

    void readWhole(Stateful state) {
        state.persist(this);
        Require.that(!bytes.hasRemaining(), MISFIT);
    }

    @Override
    public boolean restoring() {
        return true;
    }

    @Override
    public long carry(long value) {
        return item(Layout.WHOLE).getLong();
    }

    @Override
    public double carry(double value) {
        return item(Layout.NUMBER).getDouble();
    }

    @Override
    public byte[] carry(byte[] ignored) {
        int length = item(Layout.BYTES).getInt();
        Require.that(length <= bytes.remaining(), MISFIT);
        byte[] content = new byte[length];
        bytes.get(content);
        return content;
    }

    @Override
    public void carry(double[] values) {
        Require.that(item(Layout.ARRAY).getInt() == values.length, MISFIT);
        Arrays.setAll(values, _ -> bytes.getDouble());
    }

    @Override
    public void carryGrowing(String name, double[] values, int length) {
        item(Layout.GROWING);
        if (saved == null) {
            Archive.super.carryGrowing(name, values, length);
        } else {
            saved.read(name, values, length);
        }
    }

    @Override
    public boolean carryIfItFits(Stateful state) {
        StateReader part = new StateReader(carry(new byte[0]), saved);
        try {
            part.readWhole(state);
            return true;
        } catch (CheckpointException unreadable) {
            throw unreadable;
        } catch (RuntimeException misfit) {
            return false;
        }
    }

    private ByteBuffer item(byte tag) {
        Require.that(bytes.hasRemaining() && bytes.get() == tag, MISFIT);
        return bytes;
    }
}
