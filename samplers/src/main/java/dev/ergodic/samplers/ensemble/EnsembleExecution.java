package dev.ergodic.samplers.ensemble;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.DrawGoal;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Target;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.Watch;
import dev.ergodic.core.internal.Stride;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs ensembles. Warm-up is a series of rounds, each as long as all before it. */
final class EnsembleExecution implements Execution<Walkers> {
    private static final int DEFAULT_DRAWS = 1000;
    private static final int FIRST_ROUND = 50;
    private static final int SHORTEST_WARMUP = 400;
    private static final int LONGEST_WARMUP = 12_800;
    /** A walker that has had this many proposals and taken none is stuck. */
    private static final int TELLING_PROPOSALS = 500;

    private final int walkers;
    private final Context context;
    private final DrawGoal goal;
    private final List<Lane> lanes = new ArrayList<>();
    private long level;
    private long roundEnd;
    private boolean warmingUp;
    private final Stride stride = new Stride();

    EnsembleExecution(int walkers, double stretchShare, Target<? extends LogDensity> target, Context context) {
        this.walkers = walkers;
        this.context = context;
        goal = context.drawGoal()
                .follow(
                        DEFAULT_DRAWS,
                        (long) context.chains() * walkers * context.keptNames().size());
        for (int index = 0; index < context.chains(); index++) {
            lanes.add(new Lane(index, new Flock(index, walkers, stretchShare, target.evaluator(), context), target));
        }
        roundEnd = context.warmup().isPresent() ? (context.warmup().getAsInt() + 3L) / 4 : FIRST_ROUND;
        warmingUp = roundEnd > 0;
    }

    @Override
    public boolean finished() {
        return !warmingUp && level >= end();
    }

    @Override
    public void advance() {
        long next = Math.min(level + stride.begin(level - roundEnd), warmingUp ? roundEnd : end());
        context.parallel(lanes.size(), index -> lanes.get(index).runTo(next));
        stride.finish(next - level, context.pace());
        level = next;
        if (warmingUp && level == roundEnd) {
            endRound();
        }
    }

    @Override
    public Progress progress() {
        return Progress.of(warmingUp ? "warm-up" : "sampling", (double) level / end(), 0);
    }

    @Override
    public Walkers result(RunRecord run) {
        int length = lanes.stream().mapToInt(lane -> lane.length).min().orElseThrow();
        double[][][] values = new double[context.keptNames().size()][lanes.size()][];
        long accepted = 0;
        long moves = 0;
        long nans = 0;
        long stuck = 0;
        for (Lane lane : lanes) {
            for (int v = 0; v < values.length; v++) {
                // A full column never changes again, so it is shared.
                double[] column = lane.values[v];
                values[v][lane.index] = column.length == length ? column : Arrays.copyOf(column, length);
            }
            Flock flock = lane.flock;
            accepted += Arrays.stream(flock.accepted).sum();
            moves += flock.moves;
            nans += flock.nans;
            if (flock.moves >= (long) TELLING_PROPOSALS * walkers) {
                stuck += Arrays.stream(flock.accepted)
                        .filter(count -> count == 0)
                        .count();
            }
        }
        List<Problem> problems = new ArrayList<>(Watch.nanProblems(nans));
        if (warmingUp) {
            problems.add(Problem.failure("The run stopped during warm-up, so it has no draws.", "Give it more time."));
        } else if (stuck > 0) {
            problems.add(Problem.failure(
                    stuck + " walkers never moved.", "Start them in the bulk of the target, or try another sampler."));
        }
        return new Walkers(new Walkers.Parts(
                context.keptNames(),
                values,
                walkers,
                (double) accepted / moves,
                context.keptConstants(),
                problems,
                run));
    }

    @Override
    public void persist(Archive archive) {
        level = archive.carry(level);
        roundEnd = archive.carry(roundEnd);
        warmingUp = archive.carry(warmingUp);
        lanes.forEach(lane -> lane.persist(archive));
    }

    private void endRound() {
        boolean steady = true;
        for (Lane lane : lanes) {
            steady &= lane.reviewRound();
            lane.flock.settle();
        }
        long longest = context.warmup().orElse(LONGEST_WARMUP);
        warmingUp = level < longest && (context.warmup().isPresent() || level < SHORTEST_WARMUP || !steady);
        if (warmingUp) {
            lanes.forEach(lane -> lane.flock.regroup(level));
            roundEnd = Math.min(longest, 2 * roundEnd);
        }
    }

    private long end() {
        return roundEnd + (long) goal.count() * context.thin();
    }

    /** An ensemble with its draws. */
    private final class Lane implements Stateful {
        private final int index;
        private final Flock flock;
        private final Target.Reporter reporter = context.keptReporter();
        private final double[] reported = new double[context.keptNames().size()];
        private final double[][] values = new double[reported.length][0];
        /** At the end of the last round: the log of each coordinate's spread, and the mean log density. */
        private final double[] logSpreads;

        private double height;
        private int length;
        private long step;

        Lane(int index, Flock flock, Target<?> target) {
            this.index = index;
            this.flock = flock;

            logSpreads = new double[target.dimension()];
        }

        void runTo(long next) {
            try {
                flock.start();
                for (; step < next; step++) {
                    flock.step(step, warmingUp);
                    if (!warmingUp && (step + 1 - roundEnd) % context.thin() == 0) {
                        record();
                    }
                    show(context.observer());
                }
            } catch (RuntimeException failure) {
                throw flock.watch.failure(failure, index, step, flock.positions[0]);
            }
        }

        /** Returns whether the ensemble is as high and as large as it was a round ago, chance aside. */
        boolean reviewRound() {
            double newHeight = Arrays.stream(flock.logDensities).average().orElseThrow();
            boolean steady = Math.abs(newHeight - height) < 0.5 + 4 * Math.sqrt((double) logSpreads.length / walkers);
            height = newHeight;
            for (int i = 0; i < logSpreads.length; i++) {
                int coordinate = i;
                double[] sorted = Arrays.stream(flock.positions)
                        .mapToDouble(x -> x[coordinate])
                        .sorted()
                        .toArray();
                double logSpread = Math.log(sorted[walkers - 1 - walkers / 8] - sorted[walkers / 8]);
                steady &= Math.abs(logSpread - logSpreads[i]) < 1;
                logSpreads[i] = logSpread;
            }
            return steady;
        }

        @Override
        public void persist(Archive archive) {
            flock.persist(archive);
            archive.carry(logSpreads);
            height = archive.carry(height);
            step = archive.carry(step);
            length = archive.carry(length);
            if (archive.restoring()) {
                resize(length);
                goal.restored(length / walkers);
            }
            for (int v = 0; v < values.length; v++) {
                // Under the names that chains use, a reader would take the walkers for the draws of one chain.
                archive.carryGrowing("walkers/" + index + "/" + v, values[v], length);
            }
        }

        private void show(RunObserver observer) {
            observer.populated(flock.positions, null);
            for (int walker = 0; walker < walkers && !warmingUp; walker++) {
                observer.drew(flock.positions[walker], 0);
            }
            observer.iterated(warmingUp);
        }

        private void record() {
            if (length == values[0].length) {
                resize(Math.toIntExact(
                        Math.min(goal.count(), Math.max(DEFAULT_DRAWS, 4L * length / walkers)) * walkers));
            }
            for (int walker = 0; walker < walkers; walker++) {
                reporter.report(flock.positions[walker], reported);
                for (int v = 0; v < reported.length; v++) {
                    values[v][length + walker] = reported[v];
                }
            }
            length += walkers;
        }

        private void resize(int capacity) {
            Arrays.setAll(values, v -> Arrays.copyOf(values[v], capacity));
        }
    }
}
