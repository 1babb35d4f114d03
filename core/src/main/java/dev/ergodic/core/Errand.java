package dev.ergodic.core;

/**
 * A piece of a run that another machine can do, such as some steps of one chain. There a fresh execution of the same
 * plan restores the order, runs, and saves the outcome.
 */
public interface Errand {
    /** Carries what the work needs and a fresh execution lacks. */
    void carryOrder(Archive archive);

    /** Does the work. */
    void run();

    /** Carries all that the work has changed, back into the execution that gave the order. */
    void carryOutcome(Archive archive);
}
