package dev.ergodic.samplers.tempering;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.OptionalInt;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Makes ladders: rising values of β that end at 1. */
final class Ladders {
    static final int MOST_RUNGS = 128;
    private static final int MOST_FIRST_RUNGS = 32;
    /** The barrier between neighbours at which round trips come cheapest: about 60% of swaps are accepted. */
    private static final double BARRIER_PER_PAIR = 0.42;

    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    private Ladders() {}

    /** Returns a user's values of β, given in any order, as a ladder. */
    static double[] checked(double... betas) {
        double[] ladder = betas.clone();
        Arrays.sort(ladder);
        Require.that(
                ladder.length >= 2 && ladder[0] >= 0 && ladder[ladder.length - 1] == 1,
                "a ladder needs 1 and at least one more β from 0 up to 1, but is %s",
                Arrays.toString(betas));
        for (int k = 1; k < ladder.length; k++) {
            Require.that(ladder[k] > ladder[k - 1], "the ladder has β = %s twice", ladder[k]);
        }
        return ladder;
    }

    /** Returns a ladder from {@code hottest} that is even in log(β + offset). */
    static double[] first(double hottest, double offset, OptionalInt rungs) {
        double span = Math.log((1 + offset) / (hottest + offset));
        int count = rungs.orElse((int) Math.clamp(2 + span, 4, MOST_FIRST_RUNGS));
        return spread(new double[] {hottest, 1}, new double[] {1}, offset, count);
    }

    /** Returns the β at which the likelihood starts to matter, from its logarithm at draws from the reference. */
    static double onset(double[] logLikelihoods) {
        double[] finite =
                Arrays.stream(logLikelihoods).filter(Double::isFinite).sorted().toArray();
        double range = finite.length < 2 ? 0 : finite[finite.length * 9 / 10] - finite[finite.length / 2];
        return Math.max(1e-300, 1 / Math.max(1, range));
    }

    /** Returns the ladder whose pairs should all reject equally often (Syed et al. 2022). */
    static double[] tuned(double[] ladder, double[] rejections, double offset, OptionalInt rungs) {
        double[] barriers = Arrays.stream(rejections).map(Ladders::barrier).toArray();
        double pairs = Math.ceil(Arrays.stream(barriers).sum() / BARRIER_PER_PAIR);
        return spread(ladder, barriers, offset, rungs.orElse((int) Math.clamp(pairs + 1, 3, MOST_RUNGS)));
    }

    /** A rate of rejection saturates at 1 however wide the gap. This undoes that, for a normal log likelihood. */
    private static double barrier(double rejection) {
        double bounded = Double.isNaN(rejection) ? 0.5 : Math.clamp(rejection, 1e-3, 0.999);
        return Math.sqrt(2 / Math.PI) * NORMAL.inverseCumulativeProbability((1 + bounded) / 2);
    }

    /** Once the likelihood dominates, the barrier grows as log β, so straight lines fit it well on that scale. */
    private static double[] spread(double[] knots, double[] barriers, double offset, int count) {
        double total = Arrays.stream(barriers).sum();
        double[] ladder = new double[count];
        int pair = 0;
        double passed = 0;
        for (int k = 1; k < count - 1; k++) {
            double wanted = total * k / (count - 1);
            while (pair < barriers.length - 1 && passed + barriers[pair] < wanted) {
                passed += barriers[pair++];
            }
            double low = knots[pair] + offset;
            double growth = Math.log1p((knots[pair + 1] - knots[pair]) / low);
            ladder[k] = knots[pair] + low * Math.expm1(growth * (wanted - passed) / barriers[pair]);
        }
        ladder[0] = knots[0];
        ladder[count - 1] = 1;
        return ladder;
    }
}
