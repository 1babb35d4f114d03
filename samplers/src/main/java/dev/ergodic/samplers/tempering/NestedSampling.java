package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import java.util.OptionalInt;

/**
 * Nested sampling (Skilling 2006), which finds the evidence by climbing through contours of the likelihood. Live points
 * are drawn from the prior; again and again the lowest are retired, and replaced by draws from the prior above them.
 * It needs no gradient, and is not misled by a likelihood whose tempered forms change abruptly. A model can be sampled
 * as it is; a density needs {@link Tempered} and a reference.
 *
 * <p>Replacements are found by rejection while that is cheap, and then by slice sampling along the axes of the live
 * points (after Handley, Hobson and Lasenby 2015). Points that tie are retired together, with a falling count (Fowlie,
 * Handley and Su 2021), so plateaus and regions without likelihood are handled.
 *
 * <p>A run refuses to start if a prior is improper. Chains, warm-up, thinning and starts do not apply.
 */
public final class NestedSampling implements Sampler<TemperingPath<? extends LogDensity>, WeightedDraws> {
    private static final int DEFAULT_LIVE_POINTS = 1000;
    private static final int FEWEST_LIVE_POINTS = 10;

    private final OptionalInt livePoints;
    private final int sweeps;
    private final double tolerance;

    private NestedSampling(OptionalInt livePoints, int sweeps, double tolerance) {
        this.livePoints = livePoints;
        this.sweeps = sweeps;
        this.tolerance = tolerance;
    }

    /** Keeps 1000 live points, or as many as {@link Plan#draws} says, and makes 3 sweeps for a replacement. */
    public static NestedSampling defaults() {
        return new NestedSampling(OptionalInt.empty(), 3, 0.01);
    }

    /** Keeps this many live points. The error falls as one over their root, and a mode needs a few to be found. */
    public NestedSampling livePoints(int count) {
        return new NestedSampling(
                OptionalInt.of(Require.atLeast("livePoints", count, FEWEST_LIVE_POINTS)), sweeps, tolerance);
    }

    /** Makes this many slice updates along each axis for a replacement. Thin, curved contours need more. */
    public NestedSampling sweeps(int count) {
        return new NestedSampling(livePoints, Require.atLeast("sweeps", count, 1), tolerance);
    }

    /** Stops once the live points could add at most this share to the evidence so far. The default is 0.01. */
    public NestedSampling tolerance(double share) {
        return new NestedSampling(livePoints, sweeps, Require.fraction("tolerance", share));
    }

    @Override
    public Execution<WeightedDraws> start(
            Target<? extends TemperingPath<? extends LogDensity>> target, Context context) {
        int count = livePoints.orElse(context.draws().orElse(DEFAULT_LIVE_POINTS));
        return new NestedExecution(
                Require.atLeast("the number of live points", count, FEWEST_LIVE_POINTS),
                sweeps,
                tolerance,
                target,
                context);
    }
}
