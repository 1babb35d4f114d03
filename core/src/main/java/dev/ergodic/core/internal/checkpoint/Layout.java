package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.CheckpointException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** The constants of the file format, and its header. */
final class Layout {
    static final int VERSION = 1;
    static final int HEADER_BYTES = 24;

    static final byte SERIES = 'S';
    static final byte SECTION = 'T';
    static final byte END_OF_SAVE = 'E';

    static final byte WHOLE = 'L';
    static final byte NUMBER = 'F';
    static final byte BYTES = 'B';
    static final byte ARRAY = 'A';
    static final byte GROWING = 'G';

    private static final byte[] MAGIC = "ERGODIC\n".getBytes(StandardCharsets.US_ASCII);

    private Layout() {}

    static byte[] header(long committedLength) {
        ByteBuffer header =
                ByteBuffer.allocate(HEADER_BYTES).put(MAGIC).putInt(VERSION).putLong(committedLength);
        return header.putInt(checksum(header.array())).array();
    }

    /** Returns the committed length that the first bytes of a file declare. */
    static long committedLength(Path file, byte[] header) {
        int compared = Math.min(header.length, MAGIC.length);
        if (!Arrays.equals(header, 0, compared, MAGIC, 0, compared)) {
            throw new CheckpointException(file, "is some other kind of file: choose another path", null);
        }
        if (header.length < HEADER_BYTES) {
            throw new CheckpointException(file, "is truncated: its header is incomplete", null);
        }
        ByteBuffer fields = ByteBuffer.wrap(header).position(MAGIC.length);
        int version = fields.getInt();
        long length = fields.getLong();
        if (fields.getInt() != checksum(header)) {
            throw new CheckpointException(file, "is damaged: the checksum of its header is wrong", null);
        }
        if (version != VERSION) {
            throw new CheckpointException(
                    file, "has format version " + version + ", which needs a later Ergodic", null);
        }
        return length;
    }

    private static int checksum(byte[] header) {
        CRC32C checksum = new CRC32C();
        checksum.update(header, 0, HEADER_BYTES - Integer.BYTES);
        return (int) checksum.getValue();
    }
}
