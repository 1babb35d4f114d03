package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.JacobianAdjusted;
import dev.ergodic.core.Mode;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the highest point of a density by L-BFGS (Liu and Nocedal 1989). {@code chains(n)} sets the number of climbs,
 * each from its own start.
 *
 * <p>For a model it is the mode of the parameters in their natural units, so under flat priors it is the maximum of the
 * likelihood.
 */
public final class PosteriorMode implements Sampler<GradientLogDensity, Mode> {
    private static final Problem ONE_POINT = Problem.approximation(
            "A mode shows no uncertainty, and need not be typical: that of a hierarchical model can lie a hundred"
                    + " posterior standard deviations from the mean.",
            "For intervals use Laplace, Pathfinder or an exact sampler such as Nuts.");

    private final boolean jacobian;
    private final int maxIterations;

    private PosteriorMode(boolean jacobian, int maxIterations) {
        this.jacobian = jacobian;
        this.maxIterations = maxIterations;
    }

    /** Returns the search for the mode in natural units. */
    public static PosteriorMode defaults() {
        return new PosteriorMode(false, Climbs.DEFAULT_ITERATIONS);
    }

    /** Seeks the peak of the density that samplers move in, Jacobians included. It is never on the edge of a constraint. */
    public PosteriorMode unconstrained() {
        return new PosteriorMode(true, maxIterations);
    }

    /** Sets the most iterations of a climb. The default is 10,000. */
    public PosteriorMode maxIterations(int count) {
        return new PosteriorMode(jacobian, Require.atLeast("maxIterations", count, 1));
    }

    @Override
    public Execution<Mode> start(Target<? extends GradientLogDensity> target, Context context) {
        return new Search(
                target, context, new Climbs<>(context, i -> new Climb(i, density(target), context, maxIterations)));
    }

    private GradientLogDensity density(Target<? extends GradientLogDensity> target) {
        GradientLogDensity density = target.evaluator();
        return !jacobian && density instanceof JacobianAdjusted adjusted ? adjusted.withoutJacobian() : density;
    }

    private record Search(Target<?> target, Context context, Climbs<Climb> climbs) implements Execution<Mode> {
        @Override
        public boolean finished() {
            return climbs.finished();
        }

        @Override
        public void advance() {
            climbs.advance();
        }

        @Override
        public Progress progress() {
            return climbs.progress();
        }

        @Override
        public Mode result(RunRecord run) {
            List<Climb> ranked = climbs.ranked();
            double[] reported = new double[context.keptNames().size()];
            Arrays.fill(reported, Double.NaN);
            if (!ranked.isEmpty()) {
                context.keptReporter().report(ranked.getFirst().position(), reported);
            }
            List<Problem> problems = new ArrayList<>(climbs.problems(target));
            problems.add(ONE_POINT);
            return new Mode(
                    context.keptNames(),
                    reported,
                    ranked.isEmpty() ? Double.NaN : ranked.getFirst().height(),
                    ranked.stream().map(climb -> climb.position().clone()).toList(),
                    problems,
                    run);
        }

        @Override
        public void persist(Archive archive) {
            climbs.persist(archive);
        }
    }
}
