package dev.ergodic.samplers.independent;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.CubeReference;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Reference;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.WeightedDraws.Design;
import dev.ergodic.core.WeightedDraws.Evidence;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.LogWeights;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;

/**
 * The midpoint rule on a box (Davis and Rabinowitz 1984, "Methods of numerical integration"). It is deterministic and
 * very accurate in up to about four dimensions, and hopeless beyond: m points on each of d axes cost m^d evaluations.
 *
 * <p>By default m is the largest for which m^d is within {@code draws}, or 65,536. A second grid with two thirds as
 * many points on each axis checks the first: the gap between their log integrals is reported as the error.
 */
public final class GridQuadrature implements Sampler<LogDensity, WeightedDraws> {
    private static final int DEFAULT_POINTS = 1 << 16;
    private static final int MOST_POINTS = 1 << 29;
    private static final double LARGEST_GAP = 0.05;
    /** The mass of the outermost cells that is worth a warning, relative to that of an average slice of the box. */
    private static final double HEAVY_EDGE = 0.01;

    private final CubeReference box;
    private final OptionalInt pointsPerAxis;

    private GridQuadrature(CubeReference box, OptionalInt pointsPerAxis) {
        this.box = box;
        this.pointsPerAxis = pointsPerAxis;
    }

    /** Returns the rule on the box between these corners. */
    public static GridQuadrature of(double[] lower, double[] upper) {
        return new GridQuadrature(Reference.uniform(lower, upper), OptionalInt.empty());
    }

    /** Returns the rule on the box with these bounds on every axis. */
    public static GridQuadrature of(int dimension, double lower, double upper) {
        Require.atLeast("dimension", dimension, 1);
        return of(
                DoubleStream.generate(() -> lower).limit(dimension).toArray(),
                DoubleStream.generate(() -> upper).limit(dimension).toArray());
    }

    /** Sets the number of points on each axis, whatever {@code draws} is. */
    public GridQuadrature pointsPerAxis(int count) {
        return new GridQuadrature(box, OptionalInt.of(Require.atLeast("pointsPerAxis", count, 1)));
    }

    @Override
    public Execution<WeightedDraws> start(Target<? extends LogDensity> target, Context context) {
        int dimension = box.dimension();
        Require.that(
                dimension == target.dimension(),
                "the box has dimension %d, but the target has dimension %d",
                dimension,
                target.dimension());
        int side = pointsPerAxis.orElseGet(() -> largestSide(context.draws().orElse(DEFAULT_POINTS)));
        Require.that(
                Math.pow(side, dimension) <= MOST_POINTS,
                "a grid of %d^%d points is too large: use QuasiMonteCarlo or a Markov chain",
                side,
                dimension);
        return new Run(target, context, side, 2 * side / 3);
    }

    private int largestSide(int points) {
        // A root may come out just under a whole number, whereas whole powers are exact.
        int side = (int) Math.round(Math.pow(points, 1.0 / box.dimension()));
        return Math.pow(side, box.dimension()) > points ? side - 1 : side;
    }

    private int size(int side) {
        return (int) Math.pow(side, box.dimension());
    }

    /** The grid's points come first, then those of the coarser check. */
    private final class Run extends WeightedTrials {
        private final Target<? extends LogDensity> densities;
        private final int side;
        private final int coarseSide;
        private final int points;

        Run(Target<? extends LogDensity> target, Context context, int side, int coarseSide) {
            super(target, context, size(side) + size(coarseSide));
            densities = target;
            this.side = side;
            this.coarseSide = coarseSide;
            points = size(side);
        }

        @Override
        Trial newTrial(Watch watch) {
            ProposalRatio ratio = new ProposalRatio(watch.<LogDensity>wrap(densities.evaluator()), box);
            double[] u = new double[box.dimension()];
            return (number, _, x) -> {
                int cells = number < points ? side : coarseSide;
                int rest = (int) (number < points ? number : number - points);
                for (int axis = u.length - 1; axis >= 0; axis--) {
                    u[axis] = (rest % cells + 0.5) / cells;
                    rest /= cells;
                }
                box.fromUnitCube(u, x);
                return ratio.logAt(x);
            };
        }

        @Override
        public void persist(Archive archive) {
            int saved = archive.carry(side);
            Require.that(saved == side, "a grid with %d points on each axis cannot go on with %d", saved, side);
            super.persist(archive);
        }

        @Override
        public WeightedDraws result(RunRecord run) {
            List<Problem> problems = problems();
            if (!finished()) {
                problems.add(Problem.failure(
                        "The grid is unfinished, so it leaves out part of the box.",
                        "Resume the run, or use fewer points."));
                return result(
                        Math.min(count(), points),
                        null,
                        Design.QUADRATURE,
                        Evidence.refused("the grid is unfinished"),
                        problems,
                        run);
            }
            double[] logWeights = logWeights(0, points);
            double logIntegral = LogWeights.logMean(logWeights);
            double gap = Math.abs(logIntegral - LogWeights.logMean(logWeights(points, count())));
            if (!(gap <= LARGEST_GAP)) {
                problems.add(Problem.failure(
                        "The grid is too coarse: the integral differs between " + side + " and " + coarseSide
                                + " points on each axis.",
                        "Use more points or a tighter box, or try QuasiMonteCarlo."));
            } else if (edgeMass(LogWeights.normalize(logWeights)) * side > HEAVY_EDGE) {
                problems.add(Problem.warning(
                        "The target has mass at the edge of the box, and what lies beyond is left out.",
                        "Widen the box, unless the support ends there."));
            }
            return result(points, null, Design.QUADRATURE, Evidence.of(logIntegral, gap), problems, run);
        }

        private double edgeMass(double[] weights) {
            double mass = 0;
            for (int point = 0; point < points; point++) {
                boolean outermost = false;
                for (int axis = 0, rest = point; axis < box.dimension(); axis++, rest /= side) {
                    outermost |= rest % side == 0 || rest % side == side - 1;
                }
                mass += outermost ? weights[point] : 0;
            }
            return mass;
        }
    }
}
