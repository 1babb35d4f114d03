package dev.ergodic.samplers.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class LbfgsTest {
    @Test
    void climbsRosenbrocksValley() {
        GradientLogDensity valley = GradientLogDensity.of(2, (x, gradient) -> {
            double gap = x[1] - x[0] * x[0];
            gradient[0] = 400 * gap * x[0] + 2 * (1 - x[0]);
            gradient[1] = -200 * gap;
            return -100 * gap * gap - (1 - x[0]) * (1 - x[0]);
        });
        Lbfgs climb = new Lbfgs(valley, new double[] {-1.2, 1});
        assertThat(climb.climb(100)).isTrue();
        assertThat(climb.point().position()).containsExactly(new double[] {1, 1}, within(1e-3));
    }

    @Test
    void findsModesInAnyUnits() {
        for (int seed = 0; seed < 100; seed++) {
            KeyedRandom random = new KeyedRandom(seed);
            double[] sds = random.doubles(6, -10, 10).map(Math::exp).toArray();
            double[] modes = Arrays.stream(sds)
                    .map(sd -> sd * random.nextDouble(-100, 100))
                    .toArray();
            GradientLogDensity density = GradientLogDensity.of(6, (x, gradient) -> {
                double sum = 0;
                for (int i = 0; i < 6; i++) {
                    gradient[i] = (modes[i] - x[i]) / sds[i] / sds[i];
                    sum += gradient[i] * (x[i] - modes[i]) / 2;
                }
                return sum;
            });
            Lbfgs climb = new Lbfgs(density, random.doubles(6, -2, 2).toArray());
            assertThat(climb.climb(1000)).isTrue();
            for (int i = 0; i < 6; i++) {
                assertThat(climb.point().position()[i]).as("seed %d", seed).isCloseTo(modes[i], within(1e-2 * sds[i]));
            }
        }
    }

    @Test
    void aDensityThatRisesForeverHasNoMode() {
        GradientLogDensity slope = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = 1;
            return x[0];
        });
        assertThat(new Lbfgs(slope, new double[1]).climb(50)).isFalse();
    }
}
