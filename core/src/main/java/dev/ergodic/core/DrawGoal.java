package dev.ergodic.core;

/** How many draws a run is heading for, and whether the heap can hold them. */
public interface DrawGoal {
    /**
     * Declares that the method reads {@link #count()} anew whenever it needs it, and that its first n draws do not depend
     * on it. Only then can a run go on {@link Plan#untilEss until an ESS}, or be resumed for more draws.
     *
     * @param byDefault the count if the user chose none
     * @param numbers how many doubles the caller stores for each draw. Those of repeated calls add up
     */
    DrawGoal follow(int byDefault, long numbers);

    /** Returns the number of draws that each chain is to keep, or their total if there are no chains. */
    int count();

    /** Tells of this many draws that a checkpoint has given back, so that a run which asks for fewer is refused. */
    void restored(int draws);
}
