package dev.ergodic.core.chain;

import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** What warm-up tunes for a sampler, and how. Immutable: each method returns a changed copy. */
public final class Warmup {
    private final Kind kind;
    private final int lengthFactor;
    private final StepRule step;
    private final @Nullable Metric metric;
    private final @Nullable MetricLearner learner;

    private enum Kind {
        WALK,
        SWEEP,
        GRADIENT
    }

    private record StepRule(double targetAcceptance, OptionalDouble size, boolean tuned) {}

    private Warmup(
            Kind kind, int lengthFactor, StepRule step, @Nullable Metric metric, @Nullable MetricLearner learner) {
        this.kind = kind;
        this.lengthFactor = lengthFactor;
        this.step = step;
        this.metric = metric;
        this.learner = learner;
    }

    /** Tunes the step size to an acceptance of 0.3, and a diagonal metric to the variances of the draws. */
    public static Warmup gradientFree() {
        return new Warmup(
                Kind.WALK, 1, new StepRule(0.3, OptionalDouble.empty(), true), null, MetricLearner.diagonal());
    }

    /**
     * For kernels that use gradients and leave them in the {@link Point}. Tunes the step size to an acceptance of 0.8,
     * and a diagonal metric by Fisher divergence, which takes far fewer draws.
     */
    public static Warmup withGradients() {
        return new Warmup(
                Kind.GRADIENT, 1, new StepRule(0.8, OptionalDouble.empty(), true), null, MetricLearner.diagonal());
    }

    /** Like {@link #gradientFree()}, for kernels that update each coordinate in turn, and so need no more steps as d grows. */
    public static Warmup sweeping() {
        return new Warmup(Kind.SWEEP, 1, gradientFree().step, null, MetricLearner.diagonal());
    }

    /** Returns about how many steps cross the target once, which is the unit of the default warm-up's length. */
    public int stepsToCross(int dimension) {
        // A random walk needs steps in proportion to the dimension.
        return (kind == Kind.WALK ? Math.min(10 + dimension, 200) : 1) * lengthFactor;
    }

    /** Makes the default warm-up this many times longer, for a kernel whose steps go less far than most. */
    public Warmup lengthFactor(int factor) {
        Require.that(factor >= 1 && factor <= 1000, "lengthFactor must be from 1 to 1000, but is %d", factor);
        return new Warmup(kind, factor, step, metric, learner);
    }

    /** Returns how many times longer than usual the default warm-up is. */
    public int lengthFactor() {
        return lengthFactor;
    }

    /** Tunes the step size so that the mean acceptance comes to this. */
    public Warmup targetAcceptance(double acceptance) {
        return with(new StepRule(Require.fraction("targetAcceptance", acceptance), step.size(), step.tuned()));
    }

    /** Returns the mean acceptance that the step size is tuned to. */
    public double targetAcceptance() {
        return step.targetAcceptance();
    }

    /** Starts tuning from this step size. */
    public Warmup initialStepSize(double size) {
        return with(new StepRule(targetAcceptance(), OptionalDouble.of(Require.positive("stepSize", size)), true));
    }

    /** Keeps this step size. It is measured in the metric's units, so one usually fixes the metric too. */
    public Warmup fixedStepSize(double size) {
        return with(new StepRule(targetAcceptance(), OptionalDouble.of(Require.positive("stepSize", size)), false));
    }

    /** Learns the metric in this way. */
    public Warmup metric(MetricLearner metricLearner) {
        return new Warmup(kind, lengthFactor, step, null, Objects.requireNonNull(metricLearner));
    }

    /** Keeps this metric. */
    public Warmup metric(Metric fixed) {
        return new Warmup(kind, lengthFactor, step, Objects.requireNonNull(fixed), null);
    }

    /** Keeps the identity metric, so that steps are in the target's own units. */
    public Warmup unitMetric() {
        return new Warmup(kind, lengthFactor, step, null, null);
    }

    /** Returns whether the kernel uses gradients. */
    public boolean usesGradient() {
        return kind == Kind.GRADIENT;
    }

    /** Returns whether the step size is tuned. */
    public boolean tunesStepSize() {
        return step.tuned();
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
        return new Tuning(
                step.size().orElse(usesGradient() ? 0.7 / Math.pow(size, 0.25) : 2.38 / Math.sqrt(size)), initial);
    }

    private Warmup with(StepRule rule) {
        return new Warmup(kind, lengthFactor, rule, metric, learner);
    }
}
