package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Stats;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;

/** One chain's swaps on one ladder: even and odd pairs in strict turn, with their rates and the round trips. */
final class Swaps implements Stateful {
    private static final int UNMARKED = 0;
    private static final int COOLING = 1;
    private static final int HEATING = 2;

    private final double[] ladder;
    private final double[] acceptanceSums;
    /** Swaps in which both states had some likelihood. Moving the rungs does nothing for the others. */
    private final double[] possible;
    /** Where the state on each rung is heading. */
    private final int[] headings;

    private final Stats test = new Stats();
    private long scans;
    private long roundTrips;

    Swaps(double[] ladder) {
        this.ladder = ladder;
        acceptanceSums = new double[ladder.length - 1];
        possible = new double[ladder.length - 1];
        headings = new int[ladder.length];
    }

    <D extends LogDensity> void propose(List<Rung<D>> rungs, double[] logLikelihoods, UniformRandomProvider random) {
        // Every pair is measured, though only half of them may swap.
        for (int pair = 0; pair < acceptanceSums.length; pair++) {
            double difference = logLikelihoods[pair] - logLikelihoods[pair + 1];
            test.clear();
            boolean accepted = test.accept((ladder[pair + 1] - ladder[pair]) * difference, random);
            acceptanceSums[pair] += test.acceptance();
            possible[pair] += Double.isFinite(difference) ? 1 : 0;
            if (accepted && (pair + scans) % 2 == 0) {
                rungs.get(pair).swapWith(rungs.get(pair + 1));
                int heading = headings[pair];
                headings[pair] = headings[pair + 1];
                headings[pair + 1] = heading;
            }
        }
        scans++;
        roundTrips += headings[0] == HEATING ? 1 : 0;
        headings[0] = COOLING;
        int coldest = headings.length - 1;
        headings[coldest] = headings[coldest] == UNMARKED ? UNMARKED : HEATING;
    }

    long roundTrips() {
        return roundTrips;
    }

    /** Returns the mean probability of a swap for each pair. */
    static double[] rates(List<Swaps> chains) {
        long scans = chains.stream().mapToLong(chain -> chain.scans).sum();
        return Arrays.stream(total(chains, chain -> chain.acceptanceSums))
                .map(sum -> sum / scans)
                .toArray();
    }

    /** Returns for each pair the rate of the rejections that a better ladder could avoid. */
    static double[] avoidableRejections(List<Swaps> chains) {
        double[] rejections = total(chains, chain -> chain.acceptanceSums);
        double[] counts = total(chains, chain -> chain.possible);
        Arrays.setAll(rejections, pair -> 1 - rejections[pair] / counts[pair]);
        return rejections;
    }

    @Override
    public void persist(Archive archive) {
        archive.carry(acceptanceSums);
        archive.carry(possible);
        Arrays.setAll(headings, k -> archive.carry(headings[k]));
        scans = archive.carry(scans);
        roundTrips = archive.carry(roundTrips);
    }

    private static double[] total(List<Swaps> chains, Function<Swaps, double[]> part) {
        double[] total = new double[chains.getFirst().possible.length];
        chains.forEach(chain -> Vectors.addScaled(total, 1, part.apply(chain)));
        return total;
    }
}
