package dev.ergodic.core;

import java.util.function.Consumer;

/**
 * How far a run has come.
 *
 * @param phase what it is doing, such as "warm-up" or "sampling"
 * @param fraction the share of the work that is done, from 0 to 1, as far as that can be foreseen
 * @param divergences divergent steps since warm-up
 * @param last whether this is the run's final report
 */
public record Progress(String phase, double fraction, long divergences, boolean last) {
    /** Returns the progress of a run that is under way. */
    public static Progress of(String phase, double fraction, long divergences) {
        return new Progress(phase, fraction, divergences, false);
    }

    /**
     * Returns a listener that shows the phase, the divergences and the time left on standard error. Where there is no
     * terminal it prints a plain line every ten seconds, and so nothing for a short run.
     */
    public static Consumer<Progress> bar() {
        return new ProgressBar(System.err, ProgressBar.hasTerminal(), System::nanoTime);
    }

    Progress ended() {
        return new Progress(phase, fraction, divergences, true);
    }
}
