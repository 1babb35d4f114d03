package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.internal.Require;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * How many steps a trajectory takes: a given count, a given length, or a length that warm-up learns.
 *
 * @param steps the count, if it is given
 * @param length the count times the step size, if that is given
 * @param jitter the largest fraction by which a trajectory is longer or shorter, if it is given
 */
record PathRule(OptionalInt steps, OptionalDouble length, OptionalDouble jitter) {
    static final PathRule LEARNED = new PathRule(OptionalInt.empty(), OptionalDouble.empty(), OptionalDouble.empty());

    private static final double DEFAULT_JITTER = 0.5;

    PathRule withSteps(int count) {
        return new PathRule(OptionalInt.of(Require.atLeast("steps", count, 1)), OptionalDouble.empty(), jitter);
    }

    PathRule withLength(double time) {
        return new PathRule(OptionalInt.empty(), OptionalDouble.of(Require.positive("pathLength", time)), jitter);
    }

    PathRule withJitter(double fraction) {
        Require.that(fraction >= 0 && fraction <= 1, "jitter must be from 0 to 1, but is %s", fraction);
        return new PathRule(steps, length, OptionalDouble.of(fraction));
    }

    boolean learned() {
        return steps.isEmpty() && length.isEmpty();
    }

    /** Draws the count for one trajectory, given what it should be on average. */
    int draw(double meanSteps, UniformRandomProvider random) {
        double spread = jitter.orElse(steps.isPresent() ? 0 : DEFAULT_JITTER);
        // Rounding at random keeps short trajectories from all having one count, which could resonate.
        double count = spread == 0
                ? meanSteps + 0.5
                : meanSteps * (1 + spread * (2 * random.nextDouble() - 1)) + random.nextDouble();
        return Math.max(1, (int) count);
    }
}
