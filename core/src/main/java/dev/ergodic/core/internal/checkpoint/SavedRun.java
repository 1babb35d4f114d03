package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.Require;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/** A checkpoint that has been read and found whole. Its series stay on disk until they are asked for. */
public final class SavedRun implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 16;

    private final Path path;
    private final RandomAccessFile file;
    private final Map<String, byte[]> sections = new HashMap<>();
    private final Map<String, List<Chunk>> series = new HashMap<>();
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private long length;

    /** The values {@code from} up to {@code to} of a series, and where they lie in the file. */
    private record Chunk(long offset, int from, int to) {}

    private SavedRun(Path path, RandomAccessFile file) {
        this.path = path;
        this.file = file;
    }

    /**
     * Reads a file and checks every byte of it.
     *
     * @throws CheckpointException unless it is a whole checkpoint
     */
    public static SavedRun open(Path path) throws IOException {
        SavedRun saved = new SavedRun(path, new RandomAccessFile(path.toFile(), "r"));
        try {
            saved.scan();
            return saved;
        } catch (IOException | RuntimeException failure) {
            saved.close();
            throw failure;
        }
    }

    /** Returns whether there is a section of this name. */
    public boolean has(String section) {
        return sections.containsKey(section);
    }

    /**
     * Restores state from a section.
     *
     * @throws RuntimeException if the section is missing or not laid out as the state expects, which is then spoilt
     */
    public void restore(String section, Stateful state) {
        new StateReader(Objects.requireNonNull(sections.get(section), section), this).readWhole(state);
    }

    /** Returns the number of values in a series, or nothing if there is no such series. */
    public OptionalInt lengthOf(String name) {
        List<Chunk> chunks = series.get(name);
        return chunks == null
                ? OptionalInt.empty()
                : OptionalInt.of(chunks.getLast().to());
    }

    /** Reads the first {@code count} values of a series. */
    public void read(String name, double[] values, int count) {
        Require.that(count <= lengthOf(name).orElse(0), "the series %s has fewer than %d values", name, count);
        try {
            for (Chunk chunk : series.getOrDefault(name, List.of())) {
                file.seek(chunk.offset());
                int end = Math.min(count, chunk.to());
                for (int at = chunk.from(); at < end; ) {
                    int some = Math.min(end - at, BUFFER_BYTES / Double.BYTES);
                    file.readFully(buffer, 0, some * Double.BYTES);
                    ByteBuffer.wrap(buffer).asDoubleBuffer().get(values, at, some);
                    at += some;
                }
            }
        } catch (IOException failure) {
            throw new CheckpointException(path, "cannot be read: " + failure, failure);
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    Contents contents() {
        Map<String, Integer> lengths = new HashMap<>();
        series.keySet().forEach(name -> lengths.put(name, lengthOf(name).orElseThrow()));
        return new Contents(length, lengths, sections);
    }

    private void scan() throws IOException {
        CRC32C checksum = new CRC32C();
        // The stream shares the file's descriptor, so it is closed with the file.
        DataInputStream in = new DataInputStream(new CheckedInputStream(
                new BufferedInputStream(new FileInputStream(file.getFD()), BUFFER_BYTES), checksum));
        length = Layout.committedLength(path, in.readNBytes(Layout.HEADER_BYTES));
        if (file.length() < length) {
            throw new CheckpointException(
                    path, "is truncated: it has " + file.length() + " of its " + length + " bytes", null);
        }
        try {
            long at = Layout.HEADER_BYTES;
            do {
                checksum.reset();
                at = scanSave(in, at);
                int expected = (int) checksum.getValue();
                requireSound(in.readInt() == expected, at);
                at += Integer.BYTES;
            } while (at < length);
            requireSound(at == length, at);
        } catch (EOFException garbled) {
            throw new CheckpointException(path, "is damaged: an entry is garbled", garbled);
        }
    }

    /** Reads the entries of one save, and returns where its checksum lies. */
    private long scanSave(DataInputStream in, long start) throws IOException {
        long at = start + 1;
        for (byte kind = in.readByte(); kind != Layout.END_OF_SAVE; kind = in.readByte()) {
            requireSound(kind == Layout.SERIES || kind == Layout.SECTION, at);
            int nameBytes = in.readUnsignedShort();
            String name = new String(in.readNBytes(nameBytes), StandardCharsets.UTF_8);
            at += Short.BYTES + nameBytes;
            at = 1 + (kind == Layout.SERIES ? scanChunk(in, name, at) : scanSection(in, name, at));
        }
        return at;
    }

    private long scanChunk(DataInputStream in, String name, long start) throws IOException {
        Chunk chunk = new Chunk(start + 2 * Integer.BYTES, in.readInt(), in.readInt());
        long bytes = ((long) chunk.to() - chunk.from()) * Double.BYTES;
        if (chunk.from() == 0) {
            series.remove(name);
        }
        requireSound(chunk.from() == lengthOf(name).orElse(0) && bytes >= 0 && chunk.offset() + bytes < length, start);
        series.computeIfAbsent(name, _ -> new ArrayList<>()).add(chunk);
        for (long left = bytes; left > 0; left -= BUFFER_BYTES) {
            in.readFully(buffer, 0, (int) Math.min(left, BUFFER_BYTES));
        }
        return chunk.offset() + bytes;
    }

    private long scanSection(DataInputStream in, String name, long start) throws IOException {
        int bytes = in.readInt();
        // The size is stored twice, since it must be trusted before the checksum is reached.
        requireSound(in.readInt() == ~bytes && bytes >= 0 && start + bytes < length, start);
        byte[] content = new byte[bytes];
        in.readFully(content);
        sections.put(name, content);
        return start + 2 * Integer.BYTES + bytes;
    }

    private void requireSound(boolean sound, long at) {
        if (!sound) {
            throw new CheckpointException(path, "is damaged at or before byte " + at, null);
        }
    }
}
