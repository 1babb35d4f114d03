package dev.ergodic.core.chain;

import dev.ergodic.core.Require;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What warm-up tunes for a sampler, and how. Immutable: each method returns a changed copy. */
public final class Warmup {
    private final boolean usesGradient;
    private final double targetAcceptance;
    private final OptionalDouble stepSize;
    private final boolean tunesStepSize;
    private final @Nullable Metric metric;
    private final @Nullable MetricLearner learner;

    private Warmup(
            boolean usesGradient,
            double targetAcceptance,
            OptionalDouble stepSize,
            boolean tunesStepSize,
            @Nullable Metric metric,
            @Nullable MetricLearner learner) {
        this.usesGradient = usesGradient;
        this.targetAcceptance = targetAcceptance;
        this.stepSize = stepSize;
        this.tunesStepSize = tunesStepSize;
        this.metric = metric;
        this.learner = learner;
    }

    /** Tunes the step size to an acceptance of 0.3, and a diagonal metric to the variances of the draws. */
    public static Warmup gradientFree() {
        return new Warmup(false, 0.3, OptionalDouble.empty(), true, null, MetricLearner.diagonal());
    }

    /**
     * For kernels that use gradients and leave them in the {@link Point}. Tunes the step size to an acceptance of 0.8,
     * and a diagonal metric by Fisher divergence, which takes far fewer draws.
     */
    public static Warmup withGradients() {
        return new Warmup(true, 0.8, OptionalDouble.empty(), true, null, MetricLearner.diagonal());
    }

    /** Tunes the step size so that the mean acceptance comes to this. */
    public Warmup targetAcceptance(double acceptance) {
        return new Warmup(
                usesGradient,
                Require.fraction("targetAcceptance", acceptance),
                stepSize,
                tunesStepSize,
                metric,
                learner);
    }

    /** Starts tuning from this step size. */
    public Warmup initialStepSize(double size) {
        return new Warmup(
                usesGradient,
                targetAcceptance,
                OptionalDouble.of(Require.positive("stepSize", size)),
                true,
                metric,
                learner);
    }

    /** Keeps this step size. It is measured in the metric's units, so one usually fixes the metric too. */
    public Warmup fixedStepSize(double size) {
        return new Warmup(
                usesGradient,
                targetAcceptance,
                OptionalDouble.of(Require.positive("stepSize", size)),
                false,
                metric,
                learner);
    }

    /** Learns the metric in this way. */
    public Warmup metric(MetricLearner metricLearner) {
        return new Warmup(
                usesGradient, targetAcceptance, stepSize, tunesStepSize, null, Objects.requireNonNull(metricLearner));
    }

    /** Keeps this metric. */
    public Warmup metric(Metric fixed) {
        return new Warmup(usesGradient, targetAcceptance, stepSize, tunesStepSize, Objects.requireNonNull(fixed), null);
    }

    /** Keeps the identity metric, so that steps are in the target's own units. */
    public Warmup unitMetric() {
        return new Warmup(usesGradient, targetAcceptance, stepSize, tunesStepSize, null, null);
    }

    /** Returns whether the kernel uses gradients. */
    public boolean usesGradient() {
        return usesGradient;
    }

    /** Returns the mean acceptance that the step size is tuned to. */
    public double targetAcceptance() {
        return targetAcceptance;
    }

    /** Returns whether the step size is tuned. */
    public boolean tunesStepSize() {
        return tunesStepSize;
    }

    /** Returns how the metric is learned, unless it is fixed. */
    public Optional<MetricLearner> learner() {
        return Optional.ofNullable(learner);
    }

    /** Returns the tuning that a chain has before any warm-up. */
    public Tuning initialTuning(int dimension) {
        Metric initial = metric == null ? Metric.identity(dimension) : metric;
        Require.that(
                initial.dimension() == dimension,
                "the metric has dimension %d, but the target has %d",
                initial.dimension(),
                dimension);
        double size = Math.max(1, dimension);
        return new Tuning(stepSize.orElse(usesGradient ? 0.7 / Math.pow(size, 0.25) : 2.38 / Math.sqrt(size)), initial);
    }
}
