package dev.ergodic.core;

import dev.ergodic.core.internal.VariableNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Draws from ensembles of walkers. The walkers of an ensemble steer by one another, so they are not independent chains:
 * R-hat compares whole ensembles, and errors come from the series of an ensemble's averages. Arrays are returned as
 * copies.
 */
public final class Walkers implements Result {
    private final Parts parts;
    private @Nullable Summary summary;

    /**
     * What a {@link Walkers} is made of. It takes the arrays over, so they must not change afterwards.
     *
     * @param values by variable and ensemble, the values of all walkers at the first draw, then at the second, and so on
     * @param walkers the number in each ensemble
     * @param acceptanceRate the share of proposals that were accepted after warm-up
     * @param constant which variables are constant by construction
     * @param problems what the run itself found
     */
    public record Parts(
            List<String> names,
            double[][][] values,
            int walkers,
            double acceptanceRate,
            IntPredicate constant,
            List<Problem> problems,
            RunRecord run) {}

    /** Creates the result of a run. */
    public Walkers(Parts parts) {
        this.parts = parts;
    }

    @Override
    public List<String> names() {
        return parts.names();
    }

    /** Returns the number of independent ensembles. */
    public int ensembleCount() {
        return parts.values()[0].length;
    }

    /** Returns the number of walkers in each ensemble. */
    public int walkerCount() {
        return parts.walkers();
    }

    /** Returns the number of draws of each walker. */
    public int drawCount() {
        return parts.values()[0][0].length / walkerCount();
    }

    /** Returns the share of proposals that were accepted after warm-up. */
    public double acceptanceRate() {
        return parts.acceptanceRate();
    }

    /** Returns the draws of a variable such as {@code tau} or {@code x[0]}, indexed by ensemble, walker and draw. */
    public double[][][] values(String name) {
        double[][] stored = stored(name);
        double[][][] values = new double[ensembleCount()][walkerCount()][drawCount()];
        for (int ensemble = 0; ensemble < stored.length; ensemble++) {
            for (int i = 0; i < stored[ensemble].length; i++) {
                values[ensemble][i % walkerCount()][i / walkerCount()] = stored[ensemble][i];
            }
        }
        return values;
    }

    /** Returns all draws of a variable, in an order that is the same for every variable. */
    public double[] pooled(String name) {
        return Arrays.stream(stored(name)).flatMapToDouble(Arrays::stream).toArray();
    }

    @Override
    public synchronized Summary summary() {
        if (summary == null) {
            List<Problem> problems = new ArrayList<>(parts.problems());
            problems.addAll(run().problems());
            summary = new ChainVerdict(names(), parts.values(), parts.constant())
                    .ofEnsembles(walkerCount())
                    .summarize(problems, () -> {});
        }
        return summary;
    }

    @Override
    public RunRecord run() {
        return parts.run();
    }

    @Override
    public String toString() {
        return "Walkers[" + ensembleCount() + " ensembles of " + walkerCount() + " walkers, " + drawCount() + " draws, "
                + names().size() + " variables]";
    }

    private double[][] stored(String name) {
        int index = names().indexOf(name);
        if (index < 0) {
            throw VariableNames.unknown(name, names());
        }
        return parts.values()[index];
    }
}
