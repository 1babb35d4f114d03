package dev.ergodic.core.internal;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.checkpoint.StateReader;
import dev.ergodic.core.internal.checkpoint.StateWriter;
import java.util.function.Consumer;

/** State as bytes in memory, with no file behind them: a growing series is carried whole. */
public final class Packing {
    private Packing() {}

    /** Returns all that {@code saving} passes through its archive. */
    public static byte[] write(Consumer<Archive> saving) {
        Stateful state = new Stateful() {
            @Override
            public void persist(Archive archive) {
                saving.accept(archive);
            }
        };
        return StateWriter.bytesOf(state, null);
    }

    /** Returns an archive that restores what {@link #write} saved. */
    public static Archive reader(byte[] bytes) {
        return new StateReader(bytes, null);
    }
}
