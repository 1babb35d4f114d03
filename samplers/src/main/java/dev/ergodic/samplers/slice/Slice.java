package dev.ergodic.samplers.slice;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.MetricLearner;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;

/**
 * Slice sampling with stepping out and shrinkage (Neal 2003). A step updates the position along each axis of the metric
 * in turn, at about five evaluations for each. A poor width costs time, but little mixing.
 */
public final class Slice implements MarkovSampler<LogDensity> {
    /** In standard deviations. */
    private static final double DEFAULT_WIDTH = 4;

    private final Warmup warmup;
    private final int maxSteps;

    private Slice(Warmup warmup, int maxSteps) {
        this.warmup = warmup;
        this.maxSteps = maxSteps;
    }

    /** Learns the target's scales and correlations, and so the axes and their widths. */
    public static Slice defaults() {
        return new Slice(
                Warmup.sweeping().lengthFactor(4).fixedStepSize(DEFAULT_WIDTH).metric(Metrics.automatic()), 100);
    }

    /** Moves along the coordinates with this width, in their own units, and tunes nothing. */
    public Slice width(double width) {
        return new Slice(warmup.fixedStepSize(Require.positive("width", width)).unitMetric(), maxSteps);
    }

    /** Learns the axes in one of the ways of {@link Metrics}. {@link Metrics#diagonal()} keeps to the coordinates. */
    public Slice metric(MetricLearner learner) {
        return new Slice(warmup.fixedStepSize(DEFAULT_WIDTH).metric(learner), maxSteps);
    }

    /** Lets an interval grow to at most this many widths. The default is 100, and any limit leaves the chain exact. */
    public Slice maxSteps(int steps) {
        return new Slice(warmup, Require.atLeast("maxSteps", steps, 1));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Kernel kernel(LogDensity density, Tuning tuning) {
        return new SliceKernel(density, tuning, maxSteps);
    }
}
