package dev.ergodic.core;

/** Something whose state outlives a pause. */
public interface Stateful {
    /** Passes each piece of state through the archive. The one method serves for both saving and restoring. */
    default void persist(Archive archive) {}
}
