package dev.ergodic.samplers.adapt;

import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.MetricLearner;
import dev.ergodic.core.chain.Warmup;

/**
 * The settings of step size and metric, which have the same names on every sampler that has them. Each method returns
 * a changed copy.
 *
 * @param <S> the sampler's own type
 */
public interface Tunable<S> {
    /** Returns what warm-up tunes, and how. */
    Warmup warmup();

    /** Replaces the warm-up as a whole. */
    S warmup(Warmup warmup);

    /** Tunes the step size to this mean acceptance. A higher one gives smaller, safer and slower steps. */
    default S targetAcceptance(double acceptance) {
        return warmup(warmup().targetAcceptance(acceptance));
    }

    /** Fixes the step size, in the units of the metric. Add {@link #unitMetric()} to give it in the target's units. */
    default S stepSize(double size) {
        return warmup(warmup().fixedStepSize(size));
    }

    /** Learns the metric in one of the ways of {@link Metrics}. */
    default S metric(MetricLearner learner) {
        return warmup(warmup().metric(learner));
    }

    /** Fixes the metric. */
    default S metric(Metric metric) {
        return warmup(warmup().metric(metric));
    }

    /** Fixes the metric at the identity. */
    default S unitMetric() {
        return warmup(warmup().unitMetric());
    }
}
