package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.Watch;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Window;
import dev.ergodic.diagnostics.WeightedAnalysis;
import dev.ergodic.samplers.adapt.Metrics;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs nested sampling. Each iteration replaces a tenth of the live points at once, so that threads can share it. */
final class NestedExecution implements Execution<WeightedDraws> {
    private static final int REPLACERS = 16;
    private static final int BATCHES_PER_GENERATION = 10;
    /** About what a slice update costs, counting the prior's evaluations. */
    private static final int EVALUATIONS_PER_SLICE = 8;
    /** A coordinate cannot be narrowed by more than the 16 digits that it has, a factor of about e³⁷. */
    private static final int DEEPEST_LOG_VOLUME_PER_COORDINATE = -100;

    private final int size;
    private final int sweeps;
    private final double tolerance;
    private final Target<?> target;
    private final Context context;
    private final List<Replacer> replacers;
    private final DeadPoints dead = new DeadPoints();
    /** In rising order of likelihood. There are none until the first iteration is over. */
    private final List<LivePoint> live = new ArrayList<>();
    /** What each replacer has found for the iteration under way. */
    private final List<List<LivePoint>> found = new ArrayList<>();

    NestedExecution(
            int size, int sweeps, double tolerance, Target<? extends TemperingPath<?>> target, Context context) {
        this.size = size;
        this.sweeps = sweeps;
        this.tolerance = tolerance;
        this.target = target;
        this.context = context;
        replacers = WatchedPath.<LogDensity>forTasks(REPLACERS, target, context).stream()
                .map(Replacer::new)
                .toList();
        replacers.forEach(_ -> found.add(new ArrayList<>()));
    }

    @Override
    public boolean finished() {
        return !live.isEmpty() && (level(0) == level(size - 1) || logRemainder() < Math.log(tolerance) || tooDeep());
    }

    @Override
    public void advance() {
        int retiring = live.isEmpty() ? 0 : retiring();
        int wanted = live.isEmpty() ? size : retiring;
        Replacer.Contour contour = contour(retiring);
        int made = dead.points.size() + live.size();
        long deadline = System.nanoTime() + context.pace().toNanos();
        context.parallel(REPLACERS, index -> {
            List<LivePoint> own = found.get(index);
            for (int k = index + own.size() * REPLACERS; k < wanted; k += REPLACERS) {
                own.add(replacers.get(index).replace(contour, made + k));
                if (System.nanoTime() - deadline >= 0) {
                    return;
                }
            }
        });
        if (found.stream().mapToInt(List::size).sum() == wanted) {
            dead.retire(live, retiring);
            live.subList(0, retiring).clear();
            found.forEach(live::addAll);
            found.forEach(List::clear);
            live.sort(Comparator.comparingDouble(LivePoint::logLikelihood));
            if (level(size - 1) == Double.NEGATIVE_INFINITY) {
                throw Reports.noLikelihood(size, live.getFirst().position(), target);
            }
            if (context.observer().active()) {
                show(context.observer(), dead.points.size() - retiring);
            }
        }
    }

    private void show(RunObserver observer, int firstRetired) {
        DeadPoints all = dead.copy();
        all.retire(live, finished() ? live.size() : 0);
        double[] logWeights = all.logWeights();
        for (int i = firstRetired; i < logWeights.length; i++) {
            observer.drew(all.points.get(i).position(), logWeights[i]);
        }
        observer.populated(live.stream().map(LivePoint::position).toArray(double[][]::new), null);
        observer.iterated(false);
    }

    @Override
    public Progress progress() {
        // How deep the run must go shows only near its end.
        double togo = live.isEmpty() ? 1 : Math.clamp(logRemainder() - Math.log(tolerance), 0, 50);
        double depth = -dead.logVolume();
        return Progress.of("nesting", finished() ? 1 : depth > 0 ? depth / (depth + togo) : 0, 0);
    }

    @Override
    public WeightedDraws result(RunRecord run) {
        DeadPoints all = dead.copy();
        all.retire(live, live.size());
        List<Problem> problems = new ArrayList<>(
                Watch.nanProblems(all.points.stream().mapToLong(LivePoint::nans).sum()));
        if (!finished() || all.logEvidence() == Double.NEGATIVE_INFINITY) {
            problems.add(Problem.failure("The run stopped on its way up, so it has no draws.", "Give it more time."));
            return Reports.none(context, problems, run);
        }
        if (tooDeep()) {
            problems.add(Problem.failure(
                    "The likelihood keeps rising as the contours shrink, so the evidence may be infinite.",
                    "Look for a scale that can go to zero, as in a mixture."));
        }
        double[] logWeights = all.logWeights();
        int[] liveCounts = all.liveCounts();
        return new WeightedDraws(new WeightedDraws.Parts(
                context.keptNames(),
                context.keptValues(all.points.stream().map(LivePoint::position).toList()),
                logWeights,
                all.points.stream().mapToInt(LivePoint::family).toArray(),
                WeightedDraws.Design.PARTICLES,
                WeightedDraws.Evidence.of(all.logEvidence(), WeightedAnalysis.logSumError(logWeights, liveCounts)),
                context.keptConstants(),
                problems,
                run,
                liveCounts));
    }

    @Override
    public void persist(Archive archive) {
        dead.persist(archive, target.dimension());
        LivePoint.carry(live, target.dimension(), archive);
        found.forEach(points -> LivePoint.carry(points, target.dimension(), archive));
        replacers.forEach(replacer -> replacer.path.watch.persist(archive));
    }

    /** Returns how many points go: a batch and all that tie with it, but never those of the highest level. */
    private int retiring() {
        int count = size / BATCHES_PER_GENERATION;
        while (count < size && level(count) == level(count - 1)) {
            count++;
        }
        while (level(count - 1) == level(size - 1)) {
            count--;
        }
        return count;
    }

    private Replacer.Contour contour(int retiring) {
        if (live.isEmpty()) {
            return new Replacer.Contour(Double.NaN, 1, List.of(), List.of(), 0);
        }
        List<LivePoint> survivors = List.copyOf(live.subList(retiring, size));
        double share = (double) survivors.size() / size;
        double expectedTries = Math.exp(-dead.logVolume()) / share;
        // After a plateau there may be few survivors, and copies of them would be a poor start.
        boolean rejects = expectedTries * share < (double) EVALUATIONS_PER_SLICE * sweeps * target.dimension();
        // Axes that were fitted to the point that they move would pull it inwards, so each half gets the other's.
        List<Metric> metrics = List.of(shapeOfHalf(retiring + 1), shapeOfHalf(retiring));
        return new Replacer.Contour(
                level(retiring - 1), rejects ? (long) (20 * expectedTries) : 0, survivors, metrics, sweeps);
    }

    /** Fits a metric to every second live point, that of this rank among them. */
    private Metric shapeOfHalf(int rank) {
        List<Point> half = new ArrayList<>();
        for (int i = rank % 2; i < size; i += 2) {
            half.add(new Point(live.get(i).position()));
        }
        Window window = Window.of(half);
        return Metrics.automatic().fit(window, Metric.identity(target.dimension()));
    }

    /** Returns the log of what the live points could add at most, relative to the evidence so far. */
    private double logRemainder() {
        return level(size - 1) + dead.logVolume() - dead.logEvidence();
    }

    private boolean tooDeep() {
        return dead.logVolume() < (double) DEEPEST_LOG_VOLUME_PER_COORDINATE * target.dimension();
    }

    private double level(int rank) {
        return live.get(rank).logLikelihood();
    }
}
