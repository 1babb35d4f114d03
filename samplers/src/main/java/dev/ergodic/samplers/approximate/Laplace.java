package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The Laplace approximation (Tierney and Kadane 1986): the normal law, in unconstrained coordinates, that has the
 * target's mode and its curvature there. {@code chains(n)} sets the number of climbs, of which the highest counts, and
 * it makes 4000 draws unless told otherwise. It suits many data and few parameters.
 *
 * <p>The curvature costs about two gradients for each coordinate, and each draw one evaluation of the density, for the
 * check by Pareto k.
 */
public final class Laplace implements Sampler<GradientLogDensity, LaplaceApproximation> {
    private static final int MOST_DIMENSIONS = 2000;
    private static final Problem NORMAL = Problem.approximation(
            "These draws are from a normal law about the mode, which misses skew, heavy tails and other modes.",
            "weighted() corrects them if Pareto k is small; Nuts is exact.");

    private final int maxIterations;

    private Laplace(int maxIterations) {
        this.maxIterations = maxIterations;
    }

    /** Returns the approximation with its default settings. */
    public static Laplace defaults() {
        return new Laplace(Climbs.DEFAULT_ITERATIONS);
    }

    /** Sets the most iterations of a climb. The default is 10,000. */
    public Laplace maxIterations(int count) {
        return new Laplace(Require.atLeast("maxIterations", count, 1));
    }

    @Override
    public Execution<LaplaceApproximation> start(Target<? extends GradientLogDensity> target, Context context) {
        Require.that(
                target.dimension() <= MOST_DIMENSIONS,
                "Laplace takes up to %d dimensions, but the target has %d: use Pathfinder",
                MOST_DIMENSIONS,
                target.dimension());
        return new Run(target, context, maxIterations);
    }

    private static final class Run extends FitThenDraw<Climb, LaplaceApproximation> {
        private @Nullable Peak peak;

        Run(Target<? extends GradientLogDensity> target, Context context, int maxIterations) {
            super(target, context, i -> new Climb(i, target.evaluator(), context, maxIterations));
        }

        @Override
        Reference fit() {
            if (peak == null) {
                peak = Peak.measure(climbs.ranked().getFirst(), target);
            }
            return peak.normal();
        }

        @Override
        LaplaceApproximation result(WeightedDraws weighted, IntFunction<double[]> positions) {
            List<Problem> problems = new ArrayList<>(climbs.problems(target));
            problems.add(NORMAL);
            return new LaplaceApproximation(weighted, positions, problems, peak);
        }

        @Override
        void persistFit(Archive archive) {
            if (archive.carry(peak != null)) {
                peak = Peak.carry(peak, climbs.ranked().getFirst(), archive);
            }
        }
    }
}
