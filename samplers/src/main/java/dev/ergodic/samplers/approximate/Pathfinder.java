package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Approximation;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.LogWeights;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Pathfinder (Zhang, Carpenter, Gelman and Vehtari 2022). Along each L-BFGS climb it keeps the normal law that fits the
 * target best, which need not be at a mode. It draws from the mixture of these laws, and resamples by Pareto-smoothed
 * weights. {@code chains(n)} sets the number of paths, and it makes 4000 draws unless told otherwise.
 *
 * <p>Its time and memory are linear in the dimension. It is at its best as a start for chains.
 */
public final class Pathfinder implements Sampler<GradientLogDensity, Approximation> {
    private static final int DEFAULT_ITERATIONS = 1000;
    private static final Problem FITTED = Problem.approximation(
            "These draws are resampled from normal laws that were fitted along a few climbs, and miss what those miss.",
            "Nuts is exact, and can start from here.");

    private final int maxIterations;

    private Pathfinder(int maxIterations) {
        this.maxIterations = maxIterations;
    }

    /** Returns Pathfinder with its default settings. */
    public static Pathfinder defaults() {
        return new Pathfinder(DEFAULT_ITERATIONS);
    }

    /** Sets the most iterations of a path. The default is 1000. */
    public Pathfinder maxIterations(int count) {
        return new Pathfinder(Require.atLeast("maxIterations", count, 1));
    }

    @Override
    public Execution<Approximation> start(Target<? extends GradientLogDensity> target, Context context) {
        return new Run(target, context, maxIterations);
    }

    private static final class Run extends FitThenDraw<ScoredPath, Approximation> {
        Run(Target<? extends GradientLogDensity> target, Context context, int maxIterations) {
            super(target, context, i -> new ScoredPath(i, target.evaluator(), context, maxIterations));
        }

        @Override
        Reference fit() {
            List<LowRankNormal> laws = climbs.ranked().stream()
                    .flatMap(path -> path.best().stream())
                    .toList();
            if (laws.isEmpty()) {
                throw new SamplingException(
                        "Pathfinder found no normal law that fits: no path met any curvature, or the density is −∞ or NaN"
                                + " all around. Start away from the mode, and give bounded parameters their constraint",
                        0,
                        0,
                        climbs.ranked().getFirst().position(),
                        null);
            }
            return new EqualMixture(laws);
        }

        @Override
        Approximation result(WeightedDraws weighted, IntFunction<double[]> positions) {
            return new Approximation(weighted, true, positions, List.of(FITTED));
        }
    }

    /** Weights against the whole mixture vary less than those against the one law that made each draw. */
    private record EqualMixture(List<LowRankNormal> laws) implements Reference {
        @Override
        public int dimension() {
            return laws.getFirst().dimension();
        }

        @Override
        public double logDensity(double[] x) {
            return LogWeights.logMean(
                    laws.stream().mapToDouble(law -> law.logDensity(x)).toArray());
        }

        @Override
        public void draw(UniformRandomProvider random, double[] x) {
            laws.get(random.nextInt(laws.size())).draw(random, x);
        }
    }
}
