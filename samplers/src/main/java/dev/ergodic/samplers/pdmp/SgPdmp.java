package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Minibatched;
import dev.ergodic.samplers.internal.MinibatchOptions;
import dev.ergodic.samplers.internal.NoisyGradient;
import java.util.List;

/**
 * Zig-Zag and the bouncy particle on minibatch gradients (Fearnhead, Grazzi, Nemeth and Roberts 2024). The step size is
 * the time for which one estimate is trusted. The bias is of that order, and the summary says so; unlike SGLD, the
 * process cannot blow up when the step is too long. It tunes itself as {@link Minibatched} describes.
 */
public final class SgPdmp implements Minibatched<SgPdmp>, Sampler<MinibatchLogDensity, Skeleton> {
    private static final Problem BIASED = Problem.approximation(
            "Rates are held constant over each step, which biases the spread in proportion to the step size.",
            "Run again with half the step size and compare, or use an exact sampler such as Nuts.");
    /** The tuned step for a round target and an exact gradient. */
    private static final double TUNED_STEP = 0.03;

    private final MinibatchOptions options;
    private final Motion motion;
    private final double refreshRate;

    private SgPdmp(MinibatchOptions options, Motion motion, double refreshRate) {
        this.options = options;
        this.motion = motion;
        this.refreshRate = refreshRate;
    }

    /** Returns the stochastic-gradient Zig-Zag, which needs no refreshment. */
    public static SgPdmp zigZag() {
        return new SgPdmp(MinibatchOptions.DEFAULTS, Motion.ZIG_ZAG, 0);
    }

    /** Returns the stochastic-gradient bouncy particle, with a refresh rate of 1. */
    public static SgPdmp bouncyParticle() {
        return new SgPdmp(MinibatchOptions.DEFAULTS, Motion.BOUNCY, 1);
    }

    /** Sets how often the velocity is drawn afresh. */
    public SgPdmp refreshRate(double rate) {
        return new SgPdmp(options, motion, Require.positive("refreshRate", rate));
    }

    @Override
    public SgPdmp batchSize(int rows) {
        return new SgPdmp(options.withBatchSize(rows), motion, refreshRate);
    }

    @Override
    public SgPdmp controlVariatesAt(double... position) {
        return new SgPdmp(options.anchoredAt(position), motion, refreshRate);
    }

    @Override
    public SgPdmp withoutControlVariates() {
        return new SgPdmp(options.unanchored(), motion, refreshRate);
    }

    @Override
    public SgPdmp stepSize(double size) {
        return new SgPdmp(options.withStepSize(size), motion, refreshRate);
    }

    @Override
    public SgPdmp unitMetric() {
        return new SgPdmp(options.withUnitMetric(), motion, refreshRate);
    }

    @Override
    public Execution<Skeleton> start(Target<? extends MinibatchLogDensity> target, Context context) {
        Flights.Pilot<MinibatchLogDensity> pilot = (density, tuning, flight) -> {
            NoisyGradient gradient = new NoisyGradient(density, options, tuning);
            return gradient.preparing(
                    noise -> TUNED_STEP / Math.sqrt(1 + noise),
                    new WindowKernel(
                            gradient,
                            tuning,
                            flight,
                            refreshRate,
                            options.stepSize().isEmpty()));
        };
        return new Flights<>(motion, options.warmup(), List.of(BIASED), pilot).startSkeleton(target, context);
    }
}
