package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.List;

/**
 * The piecewise-linear paths of a process such as Zig-Zag, one for each chain. As {@link Chains}, it holds draws at
 * equally spaced times; the event points themselves do not follow the target. Path averages are exact integrals over
 * the unconstrained coordinates, which for a plain density are the variables.
 */
public final class Skeleton extends Chains {
    private final List<Path> paths;
    private final int dimension;
    /** For one thread at a time. Keeping the context instead would keep the whole run. */
    private final Target.Reporter reporter;

    /** One chain's path. */
    public interface Path {
        /** Returns the time that the path lasts. */
        double duration();

        /** Visits the straight legs between events, in order. */
        void forEachLeg(LegVisitor visitor);
    }

    /** Receives the legs of a path. */
    @FunctionalInterface
    public interface LegVisitor {
        /** Takes the times and positions at a leg's two ends. The arrays are reused after the call. */
        void visit(double startTime, double endTime, double[] from, double[] to);
    }

    /** Joins the paths of a run to its equally spaced draws. */
    public Skeleton(Chains draws, List<Path> paths, Target<?> target, Context context) {
        super(draws);
        this.paths = List.copyOf(paths);
        dimension = target.dimension();
        reporter = context.keptReporter();
    }

    /** Returns each chain's path. */
    public List<Path> paths() {
        return paths;
    }

    /** Returns the average over time of each coordinate, over all paths. */
    public double[] pathMeans() {
        return average((_, from, to) -> (from + to) / 2);
    }

    /** Returns the average over time of each coordinate's squared distance from its mean. */
    public double[] pathVariances() {
        double[] means = pathMeans();
        return average((i, from, to) -> Math.pow((from + to) / 2 - means[i], 2) + (to - from) * (to - from) / 12);
    }

    /** Returns {@code count} draws from each path, equally spaced in time and in natural units. */
    public synchronized Chains discretize(int count) {
        Require.atLeast("the number of draws", count, 1);
        if (paths.stream().anyMatch(path -> path.duration() == 0)) {
            throw new IllegalStateException("there is no path: the run stopped too early, or discarded its draws");
        }
        double[][][] values = new double[names().size()][paths.size()][count];
        double[] position = new double[dimension];
        double[] reported = new double[values.length];
        for (int index = 0; index < paths.size(); index++) {
            int chain = index;
            double spacing = paths.get(chain).duration() / count;
            int[] made = {0};
            paths.get(chain).forEachLeg((start, end, from, to) -> {
                for (; made[0] < count && (made[0] + 0.5) * spacing < end; made[0]++) {
                    double share = ((made[0] + 0.5) * spacing - start) / (end - start);
                    Arrays.setAll(position, i -> from[i] + share * (to[i] - from[i]));
                    reporter.report(position, reported);
                    for (int k = 0; k < values.length; k++) {
                        values[k][chain][made[0]] = reported[k];
                    }
                }
            });
        }
        return withValues(values);
    }

    private interface LegAverage {
        double of(int coordinate, double from, double to);
    }

    private double[] average(LegAverage overLeg) {
        double total = paths.stream().mapToDouble(Path::duration).sum();
        double[] sums = new double[dimension];
        for (Path path : paths) {
            path.forEachLeg((start, end, from, to) -> {
                for (int i = 0; i < sums.length; i++) {
                    sums[i] += (end - start) * overLeg.of(i, from[i], to[i]);
                }
            });
        }
        return Arrays.stream(sums).map(sum -> sum / total).toArray();
    }
}
