package dev.ergodic.core.internal.checkpoint;

import java.util.Map;

/** What a file holds: its committed bytes, the length of each series, and its sections. */
record Contents(long length, Map<String, Integer> series, Map<String, byte[]> sections) {
    static final Contents NONE = new Contents(Layout.HEADER_BYTES, Map.of(), Map.of());

    private static final int ENTRY_BYTES = 32;
    private static final int TOLERATED_WASTE = 1 << 16;

    /** Returns whether most of the file is superseded state, so that writing it anew costs less than was wasted. */
    boolean mostlyWaste() {
        long live = 0;
        for (int count : series.values()) {
            live += ENTRY_BYTES + (long) Double.BYTES * count;
        }
        for (byte[] section : sections.values()) {
            live += ENTRY_BYTES + section.length;
        }
        return length > 2 * live + TOLERATED_WASTE;
    }
}
