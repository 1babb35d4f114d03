package dev.ergodic.core.internal.run;

import dev.ergodic.core.Context;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Errand;
import dev.ergodic.core.Errands;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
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

/** The context of one run, which notes what the method asks, so that settings it has ignored can be refused. */
public final class RunContext implements Context {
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
    private final List<RunWatch> watches = Collections.synchronizedList(new ArrayList<>());
    private final RunGoal drawGoal;
    private final List<Consumer<DrawSink>> replays = new ArrayList<>();
    private boolean askedAboutSink;
    private boolean oneStream;
    private boolean askedAboutWarmup;
    private boolean askedAboutDiscarding;
    private boolean ended;
    private @Nullable Dispatcher offered;

    public RunContext(Target<?> target, Settings settings, long seed, StopSignal signal, Workers workers) {
        this.target = target;
        this.settings = settings;
        this.seed = seed;
        this.signal = signal;
        this.workers = workers;
        drawGoal = new RunGoal(settings);
        kept = new KeptVariables(target, settings.kept);
        int starts = settings.startPositions.size();
        Require.that(
                starts <= 1 || starts == chains() || settings.startsFromFit,
                "there are %d starts for %d chains",
                starts,
                chains());
    }

    @Override
    public int chains() {
        return settings.chains;
    }

    @Override
    public OptionalInt warmup() {
        return settings.warmup;
    }

    @Override
    public OptionalInt draws() {
        return settings.draws;
    }

    @Override
    public RunGoal drawGoal() {
        return drawGoal;
    }

    @Override
    public boolean keepsWarmup() {
        askedAboutWarmup = true;
        return settings.keepWarmup;
    }

    @Override
    public boolean discardsDraws() {
        askedAboutDiscarding = true;
        return settings.discardDraws;
    }

    @Override
    public boolean ended() {
        return ended;
    }

    @Override
    public void whenResumed(Consumer<DrawSink> replay) {
        replays.add(replay);
    }

    @Override
    public int thin() {
        return settings.thin;
    }

    @Override
    public Target.Reporter keptReporter() {
        return kept.reporter();
    }

    @Override
    public double[][] keptValues(List<double[]> positions) {
        return kept.at(positions);
    }

    @Override
    public List<String> keptNames() {
        return kept.names();
    }

    @Override
    public IntPredicate keptConstants() {
        return kept.constants();
    }

    @Override
    public Optional<DrawSink> sink() {
        askedAboutSink = true;
        return Optional.ofNullable(settings.sink);
    }

    @Override
    public Optional<DrawSink> sinkOfOneStream() {
        oneStream = true;
        return sink();
    }

    @Override
    public RunObserver observer() {
        return settings.observer;
    }

    @Override
    public KeyedRandom newRandom() {
        return new KeyedRandom(seed);
    }

    @Override
    public Watch newWatch() {
        RunWatch watch = new RunWatch(signal, settings.observer);
        watches.add(watch);
        return watch;
    }

    @Override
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

    @Override
    public List<ChainEnd> warmStart() {
        return settings.warmEnds;
    }

    @Override
    public int threads() {
        return workers.threads();
    }

    @Override
    public void parallel(int count, IntConsumer task) {
        workers.run(count, task);
    }

    @Override
    public Errands errands(IntFunction<Errand> byIndex) {
        offered = new Dispatcher(byIndex, target, settings, this, signal);
        return offered;
    }

    @Override
    public Duration pace() {
        if (settings.cluster != null && !settings.shortestPace) {
            return Duration.ofNanos(Math.min(CLUSTER_PACE_NANOS, signal.limitNanos() / 5));
        }
        long nanos = Math.clamp(signal.elapsedNanos() / 8, SHORTEST_PACE_NANOS, LONGEST_PACE_NANOS);
        if (settings.checkpointInterval != null) {
            nanos = Math.min(nanos, TimeUnit.NANOSECONDS.convert(settings.checkpointInterval));
        }
        return Duration.ofNanos(settings.shortestPace ? 0 : Math.min(nanos, signal.limitNanos() / 20));
    }

    public int streams() {
        return oneStream ? 1 : chains();
    }

    public long seed() {
        return seed;
    }

    List<Consumer<DrawSink>> replays() {
        return replays;
    }

    @Nullable
    Dispatcher offered() {
        return offered;
    }

    public void markEnded() {
        ended = true;
    }

    /** Once the method has started, refuses settings that it has ignored, and draws that cannot fit the heap. */
    public void requireFeasible() {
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

    public RunRecord record(StopReason reason, List<Problem> problems) {
        long densities = 0;
        long gradients = 0;
        for (RunWatch watch : watches) {
            densities += watch.densityEvaluations();
            gradients += watch.gradientEvaluations();
        }
        return new RunRecord(seed, reason, densities, gradients, Duration.ofNanos(signal.elapsedNanos()), problems);
    }
}
