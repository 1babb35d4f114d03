package dev.ergodic.diagnostics;

import dev.ergodic.diagnostics.internal.ColumnWriter;
import dev.ergodic.diagnostics.internal.LogLikelihoods;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ObjIntConsumer;

/**
 * The log likelihood of each observation at each draw. It is handed out one observation at a time, so the whole table
 * need never be in memory.
 */
public interface PointwiseLogLikelihood {
    /** Returns a view of {@code [draw][observation]}, whose draws count as independent. */
    static PointwiseLogLikelihood of(double[][] table) {
        return new LogLikelihoodTable(table, 0);
    }

    /** Returns a view of {@code [chain][draw][observation]}. */
    static PointwiseLogLikelihood ofChains(double[][][] chains) {
        for (double[][] chain : chains) {
            if (chain.length != chains[0].length) {
                throw new IllegalArgumentException("chains must be of one length, but have " + chains[0].length
                        + " and " + chain.length + " draws");
            }
        }
        return new LogLikelihoodTable(
                Arrays.stream(chains).flatMap(Arrays::stream).toArray(double[][]::new), chains.length);
    }

    /** Returns the number of observations. */
    int observationCount();

    /** Returns the number of draws, of all chains together. */
    int drawCount();

    /** Returns the number of equally long chains, whose draws lie end to end, or 0 if the draws are independent. */
    int chainCount();

    /** Returns what to call an observation in messages. */
    String name(int observation);

    /**
     * Hands over the draws of each observation, with its index: once, in any order, and maybe on several threads at a
     * time. The array is valid only during the call.
     */
    void forEach(ObjIntConsumer<double[]> action);

    /**
     * Returns the whole table, as {@code [draw][observation]}.
     *
     * @throws IllegalArgumentException if it cannot fit the heap
     */
    default double[][] toArray() {
        double[][] table = LogLikelihoods.newTable(drawCount(), observationCount());
        Map<Thread, ColumnWriter> writers = new ConcurrentHashMap<>();
        forEach((draws, observation) -> writers.computeIfAbsent(Thread.currentThread(), _ -> new ColumnWriter(table))
                .write(observation, draws));
        writers.values().forEach(ColumnWriter::flush);
        return table;
    }

    /** Returns the log of each observation's mean likelihood. For data that the fit has not seen, this is their score. */
    default double[] logPredictiveDensities() {
        double[] densities = new double[observationCount()];
        forEach((draws, observation) -> densities[observation] = LogWeights.logMean(draws));
        return densities;
    }
}
