package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Stateful;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds chains that have settled where the target has next to no mass, such as on a minor peak. Left there, one chain
 * would give that place a quarter of the draws, and spoil the metric of all. Peaks of comparable mass are left alone,
 * for the verdict to notice.
 */
final class Strays implements Stateful {
    /** A negligible mass is this many nats below the best, and more with the dimension, as estimates get rougher. */
    private static final double NEGLIGIBLE_NATS = 15;

    private int moved;

    /**
     * Moves each stray to the chain whose place has most mass, with that chain's tuning.
     *
     * @param heights each chain's recent mean log density
     * @return for each chain, the one whose place it now has: itself, unless it was a stray
     */
    int[] bringBack(List<Chain> chains, double[] heights) {
        // A peak's mass is its height times its volume, and each chain's own metric measures the volume.
        double[] masses = IntStream.range(0, heights.length)
                .mapToDouble(index ->
                        heights[index] + logVolume(chains.get(index).tuning().metric()))
                .toArray();
        int best = IntStream.range(0, masses.length)
                .boxed()
                .max(Comparator.comparingDouble(index -> masses[index]))
                .orElseThrow();
        Chain guide = chains.get(best);
        double gap = NEGLIGIBLE_NATS + guide.point().position().length / 2.0;
        int[] places = IntStream.range(0, masses.length).toArray();
        for (int index = 0; index < places.length; index++) {
            if (masses[index] < masses[best] - gap && heights[index] < heights[best] - gap) {
                chains.get(index).point().moveTo(guide.point());
                ChainEnd.of(guide).tune(chains.get(index).tuning());
                places[index] = best;
                moved++;
            }
        }
        return places;
    }

    List<Problem> problems() {
        return moved == 0
                ? List.of()
                : List.of(Problem.warning(
                        "Warm-up moved " + (moved == 1 ? "a chain" : moved + " chains")
                                + " from a place of negligible mass, such as a minor peak, to where another was.",
                        "A target with minor peaks may have a major one that no chain found. Check with Smc or"
                                + " ParallelTempering."));
    }

    private static double logVolume(Metric metric) {
        return IntStream.range(0, metric.dimension())
                        .mapToDouble(i -> Math.log(metric.scale(i)))
                        .sum()
                + IntStream.range(0, metric.rank())
                        .mapToDouble(k -> Math.log(metric.stretch(k)))
                        .sum();
    }

    @Override
    public void persist(Archive archive) {
        moved = archive.carry(moved);
    }
}
