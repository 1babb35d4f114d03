package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;

/**
 * Something that can go wrong in a step, such as a loop reaching its cap. Keep each as a constant. The summary says how
 * often it happened after warm-up.
 *
 * @param what how the sentence "12 of 4000 steps ..." goes on
 * @param advice what to do about it
 * @param deniesConvergence whether the draws cannot be trusted once it has happened
 */
public record Incident(String what, String advice, boolean deniesConvergence) {
    static final Incident BLANK = new Incident("", "", false);

    /** Saves this incident and returns its equal, or returns the one that the archive restores. */
    public Incident carriedBy(Archive archive) {
        return new Incident(archive.carry(what), archive.carry(advice), archive.carry(deniesConvergence));
    }
}
