package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.Require;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;

/** Writes one save: whatever has changed since the earlier contents, and a checksum. */
public final class Save {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int LONGEST_NAME = 0xffff;

    private final CRC32C checksum = new CRC32C();
    private final DataOutputStream out;
    private final Map<String, Integer> series;
    private final Map<String, byte[]> sections;
    private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
    private long length;

    Save(OutputStream destination, Contents before) {
        out = new DataOutputStream(
                new CheckedOutputStream(new BufferedOutputStream(destination, BUFFER_BYTES), checksum));
        series = new HashMap<>(before.series());
        sections = new HashMap<>(before.sections());
        length = before.length();
    }

    /** Returns a checksum of all that the state would save. */
    public static long digest(Stateful state) {
        try {
            Save save = new Save(OutputStream.nullOutputStream(), Contents.NONE);
            save.section("", state);
            return save.checksum.getValue();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    Contents write(Map<String, Stateful> states) throws IOException {
        try {
            for (Map.Entry<String, Stateful> state : states.entrySet()) {
                section(state.getKey(), state.getValue());
            }
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        }
        out.writeByte(Layout.END_OF_SAVE);
        out.writeInt((int) checksum.getValue());
        out.flush();
        return new Contents(length + 1 + Integer.BYTES, series, sections);
    }

    void grow(String name, double[] values, int count) {
        int saved = series.getOrDefault(name, 0);
        if (saved == count) {
            return;
        }
        int from = saved < count ? saved : 0;
        try {
            begin(Layout.SERIES, name, from, count);
            for (int at = from; at < count; ) {
                int some = Math.min(count - at, BUFFER_BYTES / Double.BYTES);
                buffer.asDoubleBuffer().put(values, at, some);
                out.write(buffer.array(), 0, some * Double.BYTES);
                at += some;
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        length += (long) (count - from) * Double.BYTES;
        series.put(name, count);
    }

    private void section(String name, Stateful state) throws IOException {
        byte[] content = StateWriter.bytesOf(state, this);
        if (!Arrays.equals(content, sections.put(name, content))) {
            begin(Layout.SECTION, name, content.length, ~content.length);
            out.write(content);
            length += content.length;
        }
    }

    private void begin(byte kind, String name, int first, int second) throws IOException {
        byte[] text = name.getBytes(StandardCharsets.UTF_8);
        Require.that(text.length <= LONGEST_NAME, "the name of a series has more than %d bytes", LONGEST_NAME);
        out.writeByte(kind);
        out.writeShort(text.length);
        out.write(text);
        out.writeInt(first);
        out.writeInt(second);
        length += 1 + Short.BYTES + text.length + 2 * Integer.BYTES;
    }
}
