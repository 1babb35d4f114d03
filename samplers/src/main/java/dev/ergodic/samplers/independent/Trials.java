package dev.ergodic.samplers.independent;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Execution;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Result;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * A run of numbered trials, each of which depends on the seed and its number alone. They are made in parallel and kept
 * in order, so the draws are the same however the work is shared or paused.
 */
abstract class Trials<R extends Result> implements Execution<R> {
    static final int DEFAULT_DRAWS = 4000;
    /** Stands for however many draws the runner asks for, which may rise. */
    static final int AS_ASKED = 0;

    /** Bounds the scratch space of a round. */
    private static final int LONGEST_ROUND = 1 << 16;

    final Target<?> target;
    final Context context;
    private final boolean weighted;

    private final int fixedCount;
    private final List<Lane> lanes = new ArrayList<>();
    private final List<Watch> watches = new ArrayList<>();
    /** By variable and draw. A round writes its trials after the draws so far, and those that are kept close up. */
    private final double[][] values;

    private double[] logWeights = new double[0];
    private int count;
    private long made;
    private long nans;
    private int stride = 1;

    /** One worker's way to make a trial. */
    @FunctionalInterface
    interface Trial {
        /** Overwrites {@code x} and returns its log weight. Unless draws are weighted, −∞ drops the point. */
        double make(long number, UniformRandomProvider random, double[] x);
    }

    Trials(Target<?> target, Context context, int wanted, boolean weighted) {
        Require.that(
                context.sinkOfOneStream().isEmpty() || !weighted,
                "a sink takes no weights, so weighted draws cannot be streamed: write the result instead");
        this.target = target;
        this.context = context;
        fixedCount = wanted;
        this.weighted = weighted;
        values = new double[context.keptNames().size()][0];
        if (wanted == AS_ASKED) {
            context.drawGoal().follow(DEFAULT_DRAWS, 2L * (values.length + 1));
        }
        context.whenResumed(sink -> stream(sink, 0));
        double bytes = 2.0 * Double.BYTES * (values.length + 1) * wanted;
        Require.that(
                !weighted || bytes < Runtime.getRuntime().maxMemory(),
                "%d points of %d variables need %.0f MB, more than the heap: take fewer, or keep fewer variables",
                wanted,
                values.length,
                bytes / 1e6);
    }

    /** Returns a trial for one thread at a time, whose evaluations go through {@code watch}. */
    abstract Trial newTrial(Watch watch);

    /** Returns how many more trials may be made before the run ends or is looked at again. */
    long trialsAllowed() {
        return Long.MAX_VALUE;
    }

    /** Looks at the run between rounds. */
    void review() {}

    final long made() {
        return made;
    }

    final int count() {
        return count;
    }

    final double[][] values(int length) {
        return Arrays.stream(values)
                .map(variable -> Arrays.copyOf(variable, length))
                .toArray(double[][]::new);
    }

    final double[] logWeights(int from, int to) {
        return Arrays.copyOfRange(logWeights, from, to);
    }

    final List<Problem> problems() {
        return new ArrayList<>(Watch.nanProblems(nans));
    }

    final Draws draws(RunRecord run) {
        return new Draws(context.keptNames(), values(count), context.keptConstants(), problems(), made, run);
    }

    @Override
    public boolean finished() {
        return count >= wanted();
    }

    @Override
    public final void advance() {
        long pace = context.pace().toNanos();
        long start = System.nanoTime();
        long now = start;
        for (int round = 0; !finished() && (round == 0 || now - start < pace / 2); round++) {
            review();
            // Never more trials than there are draws to come, so that none is made, or can fail, past the end.
            int size = (int) Math.min(Math.min(stride, wanted() - count), trialsAllowed());
            long before = now;
            runRound(size);
            now = System.nanoTime();
            double fitting = pace / 2.0 * size / (now - before + 1);
            stride = (int) Math.max(context.threads(), Math.min(Math.min(4 * stride, LONGEST_ROUND), fitting));
        }
    }

    @Override
    public Progress progress() {
        return Progress.of("sampling", Math.min(1, (double) count / wanted()), 0);
    }

    @Override
    public void persist(Archive archive) {
        count = archive.carry(count);
        made = archive.carry(made);
        nans = archive.carry(nans);
        reserve(count);
        if (archive.restoring() && fixedCount == AS_ASKED) {
            context.drawGoal().restored(count);
        }
        if (weighted) {
            archive.carryGrowing("log weights", logWeights, count);
        }
        for (int v = 0; v < values.length; v++) {
            archive.carryGrowing("variable " + v, values[v], count);
        }
        // The number of threads may differ after a pause, and the earlier ones' evaluations still count.
        int watchCount = archive.carry(watches.size());
        for (int i = 0; i < watchCount; i++) {
            watch(i).persist(archive);
        }
    }

    private int wanted() {
        return fixedCount == AS_ASKED ? context.drawGoal().count() : fixedCount;
    }

    private Watch watch(int index) {
        if (index == watches.size()) {
            watches.add(context.newWatch());
        }
        return watches.get(index);
    }

    private void reserve(int length) {
        if (length > logWeights.length) {
            int capacity = (int) Math.max(length, Math.min(wanted(), 4L * logWeights.length));
            logWeights = Arrays.copyOf(logWeights, capacity);
            Arrays.setAll(values, v -> Arrays.copyOf(values[v], capacity));
        }
    }

    private void runRound(int size) {
        reserve(count + size);
        int shares = Math.min(context.threads(), size);
        for (int i = 0; i < shares; i++) {
            if (i == lanes.size()) {
                lanes.add(new Lane(watch(i)));
            }
            lanes.get(i)
                    .assign(count + (int) ((long) size * i / shares), count + (int) ((long) size * (i + 1) / shares));
        }
        int first = count;
        long offset = made - count;
        try {
            context.parallel(shares, i -> lanes.get(i).run(offset));
        } finally {
            // Whatever ended the round, the trials before the first gap stand.
            int whole = 0;
            while (whole < shares - 1 && lanes.get(whole).next == lanes.get(whole).end) {
                whole++;
            }
            keep(first, lanes.get(whole).next);
        }
    }

    private void keep(int from, int to) {
        for (int slot = from; slot < to; slot++) {
            if (Double.isNaN(logWeights[slot])) {
                nans++;
                logWeights[slot] = Double.NEGATIVE_INFINITY;
            }
            if (weighted || logWeights[slot] > Double.NEGATIVE_INFINITY) {
                if (slot != count) {
                    for (double[] variable : values) {
                        variable[count] = variable[slot];
                    }
                }
                count++;
            }
        }
        made += to - from;
        context.sink().ifPresent(sink -> stream(sink, from));
    }

    private void stream(DrawSink sink, int from) {
        double[] draw = new double[values.length];
        double[] statistics = new double[Statistic.values().length];
        Arrays.fill(statistics, Double.NaN);
        for (int i = from; i < count; i++) {
            for (int v = 0; v < draw.length; v++) {
                draw[v] = values[v][i];
            }
            sink.accept(0, draw, statistics);
        }
    }

    /** A worker, with its share of the round's slots. */
    private final class Lane {
        private final Watch watch;
        private @Nullable Worker worker;
        private int next;
        private int end;

        Lane(Watch watch) {
            this.watch = watch;
        }

        void assign(int from, int to) {
            next = from;
            end = to;
        }

        void run(long offset) {
            // Made on the thread that uses it, so that the workers' scratch arrays seldom share a cache line.
            if (worker == null) {
                worker = new Worker(
                        newTrial(watch),
                        context.keptReporter(),
                        context.newRandom(),
                        new double[target.dimension()],
                        new double[values.length]);
            }
            int slot = next;
            try {
                for (; slot < end; slot++) {
                    fill(worker, slot, offset + slot);
                }
            } catch (RuntimeException failure) {
                throw watch.failure(failure, 0, offset + slot, worker.x());
            } finally {
                next = slot;
            }
        }

        private void fill(Worker with, int slot, long number) {
            long nansBefore = watch.nans();
            double logWeight = with.trial().make(number, with.random().rekey(0, number), with.x());
            if (weighted || logWeight > Double.NEGATIVE_INFINITY) {
                with.reporter().report(with.x(), with.reported());
                for (int v = 0; v < values.length; v++) {
                    values[v][slot] = with.reported()[v];
                }
            }
            // A NaN is counted when its trial is kept, so that one which a pause undoes is not counted twice.
            logWeights[slot] = watch.nans() > nansBefore ? Double.NaN : logWeight;
            watch.observer().drew(with.x(), logWeight);
            watch.observer().iterated(false);
        }
    }

    private record Worker(Trial trial, Target.Reporter reporter, KeyedRandom random, double[] x, double[] reported) {}
}
