package dev.ergodic.core.chain;

import dev.ergodic.core.Stateful;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The move of one chain. A run can be stopped in any evaluation of the density, and the point is then put back. So a
 * kernel that keeps state from step to step changes it only after the step's last evaluation, and saves it in
 * {@link #persist}. On a cluster that state is restored again and again, each time in place of what was there.
 */
@FunctionalInterface
public interface Kernel extends Stateful {
    /** Moves the point, or leaves it where it is to reject. Uses no other randomness, and should not allocate. */
    void step(Point point, UniformRandomProvider random, Stats stats);

    /**
     * May move a chain's start towards the target by any means, since a warm-up follows. Returns a first guess at the
     * metric, if it found one on the way. By default it does neither.
     */
    default Optional<Metric> approach(Point start) {
        return Optional.empty();
    }
}
