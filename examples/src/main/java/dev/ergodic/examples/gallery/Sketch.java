package dev.ergodic.examples.gallery;

import dev.ergodic.core.RunObserver;
import dev.ergodic.core.chain.Stats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Notes what a run does, for the page to draw. It is read only while the run stands still. */
final class Sketch implements RunObserver {
    /** Of each kind, in one iteration. */
    private static final int MOST_MARKS = 4096;

    private static final int TRAIL_ITERATIONS = 24;
    private static final int LONGEST_IN_TRAIL = 300;

    /**
     * One iteration, as rows of numbers.
     *
     * @param tried x, y
     * @param legs x, y, to x, to y
     * @param ellipses x, y, and the covariance's xx, xy and yy
     * @param steps x, y, to x, to y, and 1 if it diverged
     * @param population x, y, log weight
     */
    record Frame(
            List<double[]> tried,
            List<double[]> legs,
            List<double[]> ellipses,
            List<double[]> steps,
            List<double[]> population) {
        Frame() {
            this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        }
    }

    /** What has happened since the page last asked: all draws, the last iteration, and the paths that led to it. */
    record News(List<double[]> draws, Frame frame, List<List<double[]>> trail) {}

    /** The counts leave out warm-up. What the run has not reported is NaN. */
    record Totals(
            boolean warmup,
            long warmupIterations,
            long iterations,
            long points,
            double acceptance,
            long divergences,
            double error) {}

    private final Landscape landscape;
    private final ErrorGauge gauge;
    private final Deque<List<double[]>> trail = new ArrayDeque<>();
    private List<double[]> draws = new ArrayList<>();
    private Frame current = new Frame();
    private Frame last = new Frame();
    private boolean warmup;
    private long warmupIterations;
    private long iterations;
    private double acceptanceSum;
    private long proposals;
    private long divergences;

    Sketch(Landscape landscape) {
        this.landscape = landscape;
        gauge = new ErrorGauge(landscape);
    }

    @Override
    public void evaluated(double[] position) {
        mark(current.tried(), position[0], position[1]);
    }

    @Override
    public void travelled(double[] from, double[] to) {
        mark(current.legs(), from[0], from[1], to[0], to[1]);
    }

    @Override
    public void shaped(double[] centre, double[][] covariance) {
        mark(current.ellipses(), centre[0], centre[1], covariance[0][0], covariance[0][1], covariance[1][1]);
    }

    @Override
    public void stepped(double[] from, double[] to, Stats stats) {
        mark(current.steps(), from[0], from[1], to[0], to[1], stats.divergent() ? 1 : 0);
        divergences += stats.divergent() ? 1 : 0;
        if (!Double.isNaN(stats.acceptance())) {
            acceptanceSum += stats.acceptance();
            proposals++;
        }
    }

    @Override
    public void drew(double[] position, double logWeight) {
        draws.add(new double[] {position[0], position[1], logWeight});
        gauge.add(position, logWeight);
    }

    @Override
    public void populated(double[][] positions, double @Nullable [] logWeights) {
        current.population().clear();
        for (int i = 0; i < positions.length; i++) {
            mark(current.population(), positions[i][0], positions[i][1], logWeights == null ? 0 : logWeights[i]);
        }
    }

    @Override
    public void iterated(boolean inWarmup) {
        warmup = inWarmup;
        if (warmup) {
            warmupIterations++;
            acceptanceSum = 0;
            proposals = 0;
            divergences = 0;
        } else {
            iterations++;
        }
        List<double[]> path = last.legs().isEmpty() ? last.steps() : last.legs();
        trail.addLast(last.population().isEmpty() && path.size() <= LONGEST_IN_TRAIL ? path : List.of());
        if (trail.size() > TRAIL_ITERATIONS) {
            trail.removeFirst();
        }
        last = current;
        current = new Frame();
    }

    long iterations(boolean withWarmup) {
        return iterations + (withWarmup ? warmupIterations : 0);
    }

    News takeNews() {
        News news = new News(draws, last, List.copyOf(trail));
        draws = new ArrayList<>();
        return news;
    }

    /** Until there are draws, the error is that of the population, if there is one. */
    Totals totals() {
        ErrorGauge measured = gauge;
        if (gauge.count() == 0 && !warmup) {
            measured = new ErrorGauge(landscape);
            for (double[] member : last.population()) {
                measured.add(Arrays.copyOf(member, 2), member[2]);
            }
        }
        return new Totals(
                warmup,
                warmupIterations,
                iterations,
                gauge.count(),
                acceptanceSum / proposals,
                divergences,
                measured.error());
    }

    private static void mark(List<double[]> marks, double... mark) {
        if (marks.size() < MOST_MARKS) {
            marks.add(mark);
        }
    }
}
