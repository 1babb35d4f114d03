package dev.ergodic.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ResamplingTest {
    @Test
    void countsAreTheExpectedOnesRoundedAndUnbiased() {
        double[] weights = {0, 0.13, 0.5, 0, 0.37, 0};
        double[] logWeights = Arrays.stream(weights).map(w -> Math.log(w) - 900).toArray();
        KeyedRandom random = new KeyedRandom(1);
        double[] meanCounts = new double[weights.length];
        for (int run = 0; run < 2500; run++) {
            int[] counts = new int[weights.length];
            for (int pick : Resampling.systematic(logWeights, 7, random)) {
                counts[pick]++;
            }
            for (int i = 0; i < weights.length; i++) {
                assertThat(Math.abs(counts[i] - 7 * weights[i])).isLessThan(weights[i] == 0 ? 1e-9 : 1);
                meanCounts[i] += counts[i] / 2500.0;
            }
        }
        // A count's sd is at most 0.5, so this is 4.5 standard errors.
        assertThat(meanCounts)
                .containsExactly(Arrays.stream(weights).map(w -> 7 * w).toArray(), within(0.045));
    }

    @Test
    void theMostExtremeOffsetsPickNoWeightOfZero() {
        double[] logWeights = new double[12];
        logWeights[0] = Double.NEGATIVE_INFINITY;
        logWeights[11] = Double.NEGATIVE_INFINITY;
        assertThat(Resampling.systematic(logWeights, 2, () -> 0L)).startsWith(1);
        assertThat(Resampling.systematic(logWeights, 2, () -> -1L)).endsWith(10);
    }
}
