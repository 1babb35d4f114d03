package dev.ergodic.samplers.internal;

import dev.ergodic.core.chain.Warmup;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a stochastic-gradient method.
 *
 * @param batchSize rows in each estimate
 * @param controlVariates whether estimates are anchored at a point where the full gradient is known
 * @param anchor that point, or null to search for a mode
 * @param stepSize the step, unless it is tuned
 * @param learnsMetric whether the metric is fitted at the mode; otherwise it is the identity
 */
public record MinibatchOptions(
        int batchSize,
        boolean controlVariates,
        double @Nullable [] anchor,
        OptionalDouble stepSize,
        boolean learnsMetric) {
    /** Batches of 100, anchored at a mode, with everything tuned. */
    public static final MinibatchOptions DEFAULTS = new MinibatchOptions(100, true, null, OptionalDouble.empty(), true);

    /** Returns a warm-up that only discards steps, since {@link NoisyGradient} does the tuning. */
    public Warmup warmup() {
        return Warmup.withGradients().unitMetric().fixedStepSize(stepSize.orElse(1));
    }

    boolean needsMode() {
        return (controlVariates && anchor == null) || stepSize.isEmpty() || learnsMetric;
    }
}
