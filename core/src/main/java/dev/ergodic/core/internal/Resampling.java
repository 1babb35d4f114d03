package dev.ergodic.core.internal;

import dev.ergodic.diagnostics.LogWeights;
import org.apache.commons.rng.UniformRandomProvider;

/** Turns weighted draws into equally weighted ones. For the arithmetic of weights, see {@link LogWeights}. */
public final class Resampling {
    private Resampling() {}

    /**
     * Returns {@code count} indices in rising order, by systematic resampling (Kitagawa 1996). Each index appears its
     * expected number of times, rounded up or down, and one of weight zero never does.
     *
     * @param logWeights need not be normalised
     * @throws IllegalArgumentException if no weight is positive, or a log weight is NaN or +∞
     */
    public static int[] systematic(double[] logWeights, int count, UniformRandomProvider random) {
        int[] picks = new int[Require.atLeast("count", count, 0)];
        double[] weights = LogWeights.normalize(logWeights);
        // Rounding may leave the sum short of 1, and the shortfall must not go to a weight of zero.
        int last = weights.length - 1;
        while (weights[last] == 0) {
            last--;
        }
        double offset = random.nextDouble();
        int index = 0;
        double cumulative = weights[0];
        for (int pick = 0; pick < count; pick++) {
            double level = (pick + offset) / count;
            while (cumulative <= level && index < last) {
                cumulative += weights[++index];
            }
            picks[pick] = index;
        }
        return picks;
    }
}
