package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.Stateful;
import dev.ergodic.core.chain.Stats;
import org.apache.commons.rng.UniformRandomProvider;

/** One block's part in one chain's sweep. */
interface BlockUpdate extends Stateful {
    /** Moves the block within {@code x}. The log density that it takes and the one that it returns are NaN if unknown. */
    double apply(double[] x, double logDensity, UniformRandomProvider random, Stats stats);

    /** Learns from the last update, once the sweep can no longer be stopped. */
    default void learn() {}

    /** Takes note that warm-up has given the chain a new metric. */
    default void metricChanged() {}
}
