package dev.ergodic.samplers.internal;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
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

    public MinibatchOptions withBatchSize(int rows) {
        return new MinibatchOptions(
                Require.atLeast("batchSize", rows, 1), controlVariates, anchor, stepSize, learnsMetric);
    }

    public MinibatchOptions anchoredAt(double[] position) {
        Require.that(Vectors.firstNonFinite(position) < 0, "controlVariatesAt needs finite values");
        return new MinibatchOptions(batchSize, true, position.clone(), stepSize, learnsMetric);
    }

    public MinibatchOptions unanchored() {
        return new MinibatchOptions(batchSize, false, null, stepSize, learnsMetric);
    }

    public MinibatchOptions withStepSize(double size) {
        OptionalDouble step = OptionalDouble.of(Require.positive("stepSize", size));
        return new MinibatchOptions(batchSize, controlVariates, anchor, step, learnsMetric);
    }

    public MinibatchOptions withUnitMetric() {
        return new MinibatchOptions(batchSize, controlVariates, anchor, stepSize, false);
    }

    /** Returns a warm-up that only discards steps, since {@link NoisyGradient} does the tuning. */
    public Warmup warmup() {
        return Warmup.withGradients().unitMetric().fixedStepSize(stepSize.orElse(1));
    }

    boolean needsMode() {
        return (controlVariates && anchor == null) || stepSize.isEmpty() || learnsMetric;
    }
}
