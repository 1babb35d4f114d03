package dev.ergodic.core;

import dev.ergodic.core.chain.ChainEnd;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.core.internal.run.Dispatcher;
import dev.ergodic.core.internal.run.Job;
import dev.ergodic.core.internal.run.Settings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * A run that is ready to start. Immutable: each method returns a changed copy, and a plan can be run many times.
 *
 * @param <R> what the run returns
 */
public final class Plan<R extends Result> {
    private static final int DEFAULT_CEILING = 100_000;

    private final Job<?, R> job;
    private final Settings settings;

    Plan(Job<?, R> job, Settings settings) {
        this.job = job;
        this.settings = settings;
    }

    /** Sets the number of chains. The default is 4. */
    public Plan<R> chains(int count) {
        return with(s -> s.chains = Require.atLeast("chains", count, 1));
    }

    /** Sets the number of warm-up iterations of each chain. By default the sampler decides as it goes. */
    public Plan<R> warmup(int iterations) {
        return with(s -> s.warmup = OptionalInt.of(Require.atLeast("warmup", iterations, 0)));
    }

    /** Sets the number of draws that each chain keeps (by default 1000), or their total if there are no chains. */
    public Plan<R> draws(int count) {
        return with(s -> s.draws = OptionalInt.of(Require.atLeast("draws", count, 1)));
    }

    /** Draws until there is this effective sample size, or each chain has 100,000 draws. See {@link #untilEss(int, int)}. */
    public Plan<R> untilEss(int ess) {
        return untilEss(ess, DEFAULT_CEILING);
    }

    /**
     * Draws until the bulk and tail ESS of every kept variable reach {@code ess} and the chains have mixed as
     * {@link Summary#converged()} demands, or until each chain has {@code ceiling} draws. The checks come at fixed counts
     * of draws, so a seed still fixes the result. {@link #draws} is then the least number of draws.
     */
    public Plan<R> untilEss(int ess, int ceiling) {
        return with(s -> {
            s.essTarget = Require.atLeast("untilEss", ess, 1);
            s.essCeiling = Require.atLeast("the ceiling of untilEss", ceiling, 1);
        });
    }

    /** Keeps the draws of warm-up too, apart from the others: see {@link Chains#warmupDraws()}. */
    public Plan<R> keepWarmup() {
        return with(s -> s.keepWarmup = true);
    }

    /** Hands draws to the {@link #sink} alone, such as a {@link RunningSummary}, so that memory stays constant. */
    public Plan<R> discardDraws() {
        return with(s -> s.discardDraws = true);
    }

    /** Makes {@code steps} steps for each draw that is kept. */
    public Plan<R> thin(int steps) {
        return with(s -> s.thin = Require.atLeast("thin", steps, 1));
    }

    /** Keeps only these variables. A name such as {@code theta} stands for all its elements. */
    public Plan<R> keep(String... names) {
        Require.that(names.length > 0, "keep needs at least one name");
        VariableNames.select(job.target().names(), List.of(names));
        return with(s -> s.kept = List.of(names));
    }

    /** Fixes the seed, and with it every bit of the result. Without one, a seed is drawn and recorded. */
    public Plan<R> seed(long seed) {
        return with(s -> s.seed = OptionalLong.of(seed));
    }

    /** Starts every chain at these values: all parameters in natural units, in the order of declaration. */
    public Plan<R> startAt(double... values) {
        return startEachAt(new double[][] {values});
    }

    /** Starts the named parameters at these values, in natural units, and the others at random. */
    public Plan<R> startAt(Map<String, double[]> parameters) {
        Map<String, double[]> copies = new TreeMap<>();
        parameters.forEach((name, values) -> copies.put(name, values.clone()));
        return with(s -> {
            s.startValues = copies;
            s.startPositions = List.of();
        });
    }

    /** Gives each chain its own start, in the form that {@link #startAt(double...)} takes. */
    public Plan<R> startEachAt(double[][] values) {
        Require.that(values.length > 0, "startEachAt needs at least one start");
        List<double[]> positions =
                Arrays.stream(values).map(job.target()::positionOf).toList();
        return with(s -> {
            s.startPositions = positions;
            s.startsFromFit = false;
            s.startValues = Map.of();
        });
    }

    /**
     * Starts the chains from a mode, or from different draws of an approximation. They warm up as usual. Chains that
     * start together cannot show by R-hat that they have missed a mode.
     */
    public Plan<R> startFrom(Starts fit) {
        List<double[]> positions = fit.startPositions();
        Require.that(!positions.isEmpty(), "the earlier fit has no point to start from: see its summary");
        Require.that(
                positions.getFirst().length == job.target().dimension(),
                "the earlier fit has dimension %d, but the target has %d",
                positions.getFirst().length,
                job.target().dimension());
        return with(s -> {
            s.startPositions = positions;
            s.startsFromFit = true;
            s.startValues = Map.of();
        });
    }

    /**
     * Starts from where an earlier fit's chains ended, with their tuning: for the same parameters and new data. Unless
     * {@link #warmup} is set, warm-up takes half its least usual length. Chains that start together cannot show by
     * R-hat that they have missed a mode which the new data have opened.
     */
    public Plan<R> warmStart(Chains earlier) {
        List<ChainEnd> ends = earlier.ends();
        Require.that(!ends.isEmpty(), "these chains have no positions and tuning to start from: use startAt instead");
        return startFrom(() -> ends.stream().map(ChainEnd::position).toList()).with(s -> s.warmEnds = ends);
    }

    /** Skips the comparison of a hand-written gradient with finite differences, for one that is inexact by design. */
    public Plan<R> skipGradientCheck() {
        return with(s -> s.checkGradient = false);
    }

    /** Sets the most threads to use, the calling one included. The default is one for each core. */
    public Plan<R> threads(int count) {
        return with(s -> s.threads = Require.atLeast("threads", count, 1));
    }

    /** Borrows threads from this executor and starts none. The calling thread works too, so a busy pool is no harm. */
    public Plan<R> executor(Executor executor) {
        return with(s -> s.executor = Objects.requireNonNull(executor, "executor"));
    }

    /**
     * Has a cluster move the chains or the SMC particles, with the same draws as here. Pooling, the sink, the listener
     * and the checkpoint stay on this machine. Other methods refuse a cluster.
     */
    public Plan<R> cluster(Cluster cluster) {
        return with(s -> s.cluster = Objects.requireNonNull(cluster, "cluster"));
    }

    /** Works on a parcel that a {@link Cluster} has brought from a run of the same target and sampler, and replies. */
    public byte[] serve(byte[] parcel) {
        if (job.target().parallel()) {
            return Dispatcher.serve(job, settings, parcel);
        }
        synchronized (job) {
            return Dispatcher.serve(job, settings, parcel);
        }
    }

    /** Stops after this long, within about one evaluation of the density, and returns the draws so far. */
    public Plan<R> timeLimit(Duration limit) {
        Require.that(limit.compareTo(Duration.ZERO) > 0, "timeLimit must be positive, but is %s", limit);
        return with(s -> s.timeLimit = limit);
    }

    /**
     * Saves the run in this file every five seconds or so, and whenever it stops. If the file exists, the run goes on
     * from it, bit for bit. Threads, executor, listener, sink, time limit, {@link #untilEss} and a larger {@link #draws}
     * may change in between, and without a {@link #seed} the saved one is taken. Any other change is refused with a
     * {@link CheckpointException}, as is a file that is damaged, unrelated or in use; such a file is never written to.
     */
    public Plan<R> checkpoint(Path file) {
        return with(s -> s.checkpoint = Objects.requireNonNull(file, "file"));
    }

    /** Saves the run as {@link #checkpoint(Path)} does, at this interval. */
    public Plan<R> checkpoint(Path file, Duration interval) {
        Require.that(interval.compareTo(Duration.ZERO) > 0, "the interval must be positive, but is %s", interval);
        return checkpoint(file).with(s -> s.checkpointInterval = interval);
    }

    /** Hands each kept draw to a sink as it is made. A resumed run first hands it the draws that were saved. */
    public Plan<R> sink(DrawSink sink) {
        return with(s -> s.sink = Objects.requireNonNull(sink, "sink"));
    }

    /** Reports progress on the thread that runs the plan, from time to time and once at the end. */
    public Plan<R> listener(Consumer<Progress> listener) {
        return with(s -> s.listener = Objects.requireNonNull(listener, "listener"));
    }

    /**
     * Shows an observer every evaluation, trajectory, step and draw. The draws stay the same, but the run keeps to one
     * thread and works in the smallest pieces there are, after each of which the {@link #listener} hears.
     */
    public Plan<R> observer(RunObserver observer) {
        return with(s -> {
            s.observer = Objects.requireNonNull(observer, "observer");
            s.shortestPace = observer.active();
        });
    }

    /**
     * Runs to the end, or until stopped. If the thread is interrupted, it returns the draws so far and stays interrupted.
     *
     * @throws SamplingException if the density throws or returns +∞, its gradient is wrong, or no start can be found
     */
    public R run() {
        return new Runner<>(job, settings).run();
    }

    /**
     * Starts the run in the background: on the {@link #executor}, or else on a thread of its own that ends with it. Bad
     * settings are refused here and now, and the time limit counts from now.
     */
    public RunHandle<R> start() {
        return RunHandle.start(new Runner<>(job, settings), settings.executor);
    }

    private Plan<R> with(Consumer<Settings> change) {
        Settings changed = settings.copy();
        change.accept(changed);
        return new Plan<>(job, changed);
    }
}
