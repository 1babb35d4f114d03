package dev.ergodic.io;

import java.util.List;

/**
 * A text column as numbers: row {@code i} holds {@code levels().get(indices()[i])}.
 *
 * @param indices one for each row, counted from 0 as a model's {@code at} wants them
 * @param levels the distinct texts
 */
public record Factor(int[] indices, List<String> levels) {
    /** The number of levels. */
    public int levelCount() {
        return levels.size();
    }
}
