package dev.ergodic.core;

import java.util.List;

/** Receives draws as they are made. */
public interface DrawSink extends AutoCloseable {
    /** Called once, before any draw. */
    default void open(List<String> names, int chains, long seed) {}

    /**
     * Takes the next draw of a chain. Different chains may call at the same time. The arrays are reused after the call.
     *
     * @param values one for each name
     * @param statistics one for each {@link Statistic}, in its order; NaN where the sampler has none
     */
    void accept(int chain, double[] values, double[] statistics);

    /**
     * Hears what the draws cannot show. Before {@link #open} that is what holds of the method, such as that it is
     * approximate. Before {@link #close}, unless the run has failed, it is all of {@link Chains#caveats()}, and
     * what the run itself met, such as falling short of its ESS.
     */
    default void note(List<Problem> caveats) {}

    /** Hears, before {@link #open}, which variables are {@link Chains#constants() constant by construction}. */
    default void noteConstants(List<String> names) {}

    /** Called once when the run ends, however it ends. */
    @Override
    default void close() {}
}
