package dev.ergodic.core;

import dev.ergodic.core.chain.ChainEnd;
import dev.ergodic.core.internal.Require;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What the runner gives a method: the user's settings, randomness, threads, starts and the means to stop. */
public final class Context {
    private static final long SHORTEST_PACE_NANOS = 20_000_000;
    private static final long LONGEST_PACE_NANOS = 250_000_000;
    /** A round trip to a cluster takes tens of milliseconds, however little is done there. */
    private static final long CLUSTER_PACE_NANOS = 5_000_000_000L;

    private final Target<?> target;
    private final Settings settings;
    private final long seed;
    private final StopSignal signal;
    private final Workers workers;
    private final KeptVariables kept;
    private final List<Watch> watches = Collections.synchronizedList(new ArrayList<>());
    private final DrawGoal drawGoal;
    private final List<Consumer<DrawSink>> replays = new ArrayList<>();
    private boolean askedAboutSink;
    private boolean oneStream;
    private boolean askedAboutWarmup;
    private boolean askedAboutDiscarding;
    private boolean ended;
    private @Nullable Errands offered;

    Context(Target<?> target, Settings settings, long seed, StopSignal signal, Workers workers) {
        this.target = target;
        this.settings = settings;
        this.seed = seed;
        this.signal = signal;
        this.workers = workers;
        drawGoal = new DrawGoal(settings);
        kept = new KeptVariables(target, settings.kept);
        int starts = settings.startPositions.size();
        Require.that(
                starts <= 1 || starts == chains() || settings.startsFromFit,
                "there are %d starts for %d chains",
                starts,
                chains());
    }

    /** Returns the number of chains. */
    public int chains() {
        return settings.chains;
    }

    /** Returns the number of warm-up iterations, if the user chose one. */
    public OptionalInt warmup() {
        return settings.warmup;
    }

    /** Returns the number of draws to keep, if the user chose one. */
    public OptionalInt draws() {
        return settings.draws;
    }

    /** Returns the number of draws to head for, for a method that can go on for as long as it is asked to. */
    public DrawGoal drawGoal() {
        return drawGoal;
    }

    /** Returns whether to keep the draws of warm-up. A method that never asks refuses the setting. */
    public boolean keepsWarmup() {
        askedAboutWarmup = true;
        return settings.keepWarmup;
    }

    /** Returns whether draws go to the sink alone. A method that never asks refuses the setting. */
    public boolean discardsDraws() {
        askedAboutDiscarding = true;
        return settings.discardDraws;
    }

    /** Returns whether the last result is being made, so that nothing need be kept for going on or for saving. */
    public boolean ended() {
        return ended;
    }

    /** Registers, as the method starts, how to hand a sink the draws that a checkpoint gives back. */
    public void whenResumed(Consumer<DrawSink> replay) {
        replays.add(replay);
    }

    /** Returns the number of steps for each kept draw. */
    public int thin() {
        return settings.thin;
    }

    /** Returns a map from positions to the variables to keep, for the use of one thread at a time. */
    public Target.Reporter keptReporter() {
        return kept.reporter();
    }

    /** Returns the variables to keep at these positions, indexed by variable and position. */
    public double[][] keptValues(List<double[]> positions) {
        return kept.at(positions);
    }

    /** Returns the names of the variables to keep. */
    public List<String> keptNames() {
        return kept.names();
    }

    /** Returns which of the kept variables are constant by construction. */
    public IntPredicate keptConstants() {
        return kept.constants();
    }

    /** Returns where kept draws are to be streamed, if anywhere. A method that does not ask as it starts refuses a sink. */
    public Optional<DrawSink> sink() {
        askedAboutSink = true;
        return Optional.ofNullable(settings.sink);
    }

    /** Returns the {@link #sink()} to a method without chains, which hands it every draw as one of chain 0. */
    public Optional<DrawSink> sinkOfOneStream() {
        oneStream = true;
        return sink();
    }

    /** Returns whom to show the inside of the run: {@link RunObserver#NONE}, unless somebody is watching. */
    public RunObserver observer() {
        return settings.observer;
    }

    /** Returns a new generator for this run's seed. Re-key it before each step; negative streams are the runner's. */
    public KeyedRandom newRandom() {
        return new KeyedRandom(seed);
    }

    /** Returns a new watch, for one chain or worker. Its counts go into the {@link RunRecord}. */
    public Watch newWatch() {
        Watch watch = new Watch(signal, settings.observer);
        watches.add(watch);
        return watch;
    }

    /**
     * Returns where a chain starts: where the user said, or else a random place at which {@code density} is finite. With
     * {@code needsGradient} the gradient is finite too, and chain 0 checks a hand-written one.
     *
     * @param density the watched density, or null if the target has none
     * @throws SamplingException if there is no such place, or the gradient is wrong
     */
    public double[] findStart(int chain, @Nullable LogDensity density, boolean needsGradient) {
        KeyedRandom random = newRandom().rekey(-1, chain);
        double[] start = new StartSearch(target, settings, density, needsGradient).find(chain, random);
        if (needsGradient
                && chain == 0
                && settings.checkGradient
                && !target.gradientIsTrusted()
                && density instanceof GradientLogDensity differentiable) {
            GradientCheck.run(target, differentiable, start, random);
        }
        return start;
    }

    /** Returns where the chains of an earlier fit ended, if this is a warm start. {@link #findStart} heeds them. */
    public List<ChainEnd> warmStart() {
        return settings.warmEnds;
    }

    /** Returns how many tasks can run at once: 1 if the target is not {@link Target#parallel()}. */
    public int threads() {
        return workers.threads();
    }

    /** Runs tasks 0 to {@code count} − 1 on the run's threads. A failure in one stops the others and is rethrown. */
    public void parallel(int count, IntConsumer task) {
        workers.run(count, task);
    }

    /** Declares, as the method starts, the pieces of its work that could run on other machines. */
    public Errands errands(IntFunction<Errand> byIndex) {
        offered = new Errands(byIndex, target, settings, this, signal);
        return offered;
    }

    /**
     * Returns how long one {@link Execution#advance()} should take. It may steer the schedule, never the draws. At zero,
     * do the least piece of work that there is.
     */
    public Duration pace() {
        if (settings.cluster != null && !settings.shortestPace) {
            return Duration.ofNanos(Math.min(CLUSTER_PACE_NANOS, signal.limitNanos() / 5));
        }
        long nanos = Math.max(SHORTEST_PACE_NANOS, Math.min(LONGEST_PACE_NANOS, signal.elapsedNanos() / 8));
        if (settings.checkpointInterval != null) {
            nanos = Math.min(nanos, TimeUnit.NANOSECONDS.convert(settings.checkpointInterval));
        }
        return Duration.ofNanos(settings.shortestPace ? 0 : Math.min(nanos, signal.limitNanos() / 20));
    }

    KeptVariables kept() {
        return kept;
    }

    int streams() {
        return oneStream ? 1 : chains();
    }

    long seed() {
        return seed;
    }

    List<Consumer<DrawSink>> replays() {
        return replays;
    }

    @Nullable
    Errands offered() {
        return offered;
    }

    void markEnded() {
        ended = true;
    }

    /** Once the method has started, refuses settings that it has ignored, and draws that cannot fit the heap. */
    void requireFeasible() {
        Require.that(
                settings.cluster == null || offered != null,
                "this method cannot share its work among machines: only Markov chains and SMC can");
        Require.that(settings.cluster == null || !settings.observer.active(), "an observer cannot see into a cluster");
        Require.that(
                settings.essTarget == 0 || drawGoal.followed(),
                "this method cannot add draws to those that it has, so it cannot run untilEss: set draws instead");
        Require.that(
                !settings.keepWarmup || askedAboutWarmup, "this method has no warm-up draws for keepWarmup to keep");
        Require.that(
                !settings.discardDraws || askedAboutDiscarding,
                "this method needs its draws, so it cannot discardDraws");
        Require.that(
                !settings.discardDraws || settings.sink != null, "discardDraws needs a sink, or all would be lost");
        Require.that(
                !settings.discardDraws || settings.essTarget == 0,
                "untilEss needs the draws, so it cannot discardDraws");
        Require.that(
                settings.essTarget == 0 || drawGoal.count() <= settings.essCeiling,
                "draws is %d, above the ceiling of %d that untilEss has",
                drawGoal.count(),
                settings.essCeiling);
        Require.that(
                settings.sink == null || askedAboutSink,
                "this method cannot stream to a sink: write the result instead");
        drawGoal.requireRoom(kept.names().size());
    }

    RunRecord record(StopReason reason, List<Problem> problems) {
        long densities = 0;
        long gradients = 0;
        for (Watch watch : watches) {
            densities += watch.densityEvaluations();
            gradients += watch.gradientEvaluations();
        }
        return new RunRecord(seed, reason, densities, gradients, Duration.ofNanos(signal.elapsedNanos()), problems);
    }
}
