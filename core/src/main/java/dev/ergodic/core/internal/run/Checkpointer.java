package dev.ergodic.core.internal.run;

import dev.ergodic.core.Archive;
import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Execution;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Result;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.core.internal.checkpoint.Caveats;
import dev.ergodic.core.internal.checkpoint.CheckpointFile;
import dev.ergodic.core.internal.checkpoint.Constants;
import dev.ergodic.core.internal.checkpoint.Manifest;
import dev.ergodic.core.internal.checkpoint.Probe;
import dev.ergodic.core.internal.checkpoint.SavedRun;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Resumes a run from its checkpoint, and saves it from time to time. */
public final class Checkpointer<R extends Result> implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger("dev.ergodic.checkpoint");
    private static final long DEFAULT_INTERVAL_NANOS = 5_000_000_000L;
    /** Unless the user has chosen an interval, saving takes at most one part in this many of the time. */
    private static final int TIME_SHARE = 20;

    private static final String STATE = "state";
    private static final String ESSENTIALS = "essentials";
    private static final String POINTS = "points";
    private static final String GOAL = "goal";
    private static final String SINK = "sink";

    private final Path path;
    private final Settings settings;
    private final CheckpointFile file;
    private final RunIdentity identity;
    private final @Nullable SavedRun saved;
    private Launch<R> launch;
    private boolean sinkIsOpen;
    private long lastSaveNanos = System.nanoTime();
    private long lastCostNanos;
    private @Nullable Problem failedSave;

    private Checkpointer(
            Job<?, R> job,
            Settings settings,
            Path path,
            CheckpointFile file,
            @Nullable SavedRun saved,
            LongFunction<Launch<R>> launcher)
            throws IOException {
        this.path = path;
        this.settings = settings;
        this.file = file;
        this.saved = saved;
        Manifest before = new Manifest();
        if (saved != null) {
            saved.restore(Manifest.SECTION, before);
        }
        launch = launcher.apply(saved == null ? settings.seedOrRandom() : settings.seed.orElse(before.seed));
        identity = new RunIdentity(job, settings, path, launch);
        requireResumableSink();
        if (saved == null) {
            identity.measureTarget();
            // Saving at once finds a bad path, or a method that cannot be saved, before any work is at stake.
            file.save(sections());
        } else {
            List<Probe> lastPoints = new ArrayList<>();
            saved.restore(POINTS, state(archive -> lastPoints.addAll(Probe.carry(List.of(), archive))));
            identity.requireSameAs(before, lastPoints);
            resume(saved, launcher);
        }
    }

    /** Claims the file, and launches the run as the file has it, or else afresh. */
    public static <R extends Result> Checkpointer<R> open(
            Job<?, R> job, Settings settings, Path path, LongFunction<Launch<R>> launcher) {
        try {
            CheckpointFile file = CheckpointFile.claim(path);
            SavedRun saved = null;
            try {
                saved = file.read().orElse(null);
                return new Checkpointer<>(job, settings, path, file, saved, launcher);
            } catch (IOException | RuntimeException | Error failure) {
                release(file, saved);
                throw failure;
            }
        } catch (IOException failure) {
            throw new CheckpointException(path, "cannot be read or written: " + failure, failure);
        }
    }

    public Launch<R> launch() {
        return launch;
    }

    /** Brings the sink, which has just been opened, up to where the run is. */
    public void begin(@Nullable DrawSink sink) {
        if (saved != null && sink != null) {
            if (settings.discardDraws && saved.has(SINK)) {
                saved.restore(SINK, (Stateful) sink);
            }
            launch.context().replays().forEach(replay -> replay.accept(sink));
        }
        sinkIsOpen = true;
        // Some systems cannot replace a file that is open.
        release(null, saved);
    }

    public void saveIfDue() {
        long interval = settings.checkpointInterval == null
                ? Math.max(DEFAULT_INTERVAL_NANOS, TIME_SHARE * lastCostNanos)
                : TimeUnit.NANOSECONDS.convert(settings.checkpointInterval);
        if (System.nanoTime() - lastSaveNanos >= interval) {
            save();
        }
    }

    /** A failure does not end the run, since that would lose what the save was to keep. */
    public void save() {
        long start = System.nanoTime();
        try {
            file.save(sections());
            failedSave = null;
            LOG.log(Level.DEBUG, "Saved {0}", path);
        } catch (IOException failure) {
            LOG.log(failedSave == null ? Level.WARNING : Level.DEBUG, "Could not save " + path, failure);
            failedSave = Problem.warning(
                    "The checkpoint " + path + " could not be saved (" + failure + "), and holds an earlier state.",
                    "Make room, and keep this result in another way.");
        }
        lastSaveNanos = System.nanoTime();
        lastCostNanos = lastSaveNanos - start;
    }

    public List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        if (identity.manifest().inexact) {
            problems.add(Problem.warning(
                    "The run was resumed by other code than began it, so it is not bit for bit what an unbroken run would give.",
                    "Its draws are all there and are valid; start afresh only if the seed must reproduce them."));
        }
        if (failedSave != null) {
            problems.add(failedSave);
        }
        return problems;
    }

    @Override
    public void close() {
        release(file, saved);
    }

    private void requireResumableSink() {
        Require.that(
                settings.sink == null
                        || (settings.discardDraws
                                ? settings.sink instanceof Stateful
                                : !launch.context().replays().isEmpty()),
                "a resumed run could not give this sink its earlier draws: "
                        + (settings.discardDraws
                                ? "keep the draws, or make the sink Stateful"
                                : "write the result instead"));
    }

    private void resume(SavedRun from, LongFunction<Launch<R>> launcher) {
        boolean salvageable =
                from.has(ESSENTIALS) && launch.execution().essentials().isPresent();
        // Other code may read the same layout and yet mean something else by it, so it takes only the essentials.
        boolean exactFirst = identity.sameLibrary() || !salvageable;
        RuntimeException misfit = exactFirst ? restore(from, STATE, launch.execution()) : null;
        if (salvageable && (!exactFirst || misfit != null)) {
            launch = launcher.apply(launch.context().seed());
            identity.manifest().inexact = true;
            misfit = restore(from, ESSENTIALS, launch.execution().essentials().orElseThrow());
        }
        if (misfit != null) {
            throw new CheckpointException(
                    path,
                    "holds a state that this sampler cannot go on from (" + misfit
                            + "). Chains.fromCheckpoint reads the draws of chains",
                    misfit);
        }
        RunGoal goal = launch.context().drawGoal();
        from.restore(GOAL, state(goal::persist));
        int most = settings.essTarget == 0 ? goal.count() : settings.essCeiling;
        if (goal.restored() > most) {
            throw identity.different(
                    "it holds " + goal.restored() + " draws, more than the " + most + " that are now asked for");
        }
        LOG.log(Level.DEBUG, "Resumed from {0}", path);
    }

    /** Returns what went wrong, if the section does not fit the state. */
    private static @Nullable RuntimeException restore(SavedRun from, String section, Stateful state) {
        try {
            from.restore(section, state);
            return null;
        } catch (CheckpointException unreadable) {
            throw unreadable;
        } catch (RuntimeException misfit) {
            return misfit;
        }
    }

    private Map<String, Stateful> sections() {
        Execution<R> execution = launch.execution();
        List<Probe> points = execution.points().stream()
                .filter(point -> Double.isFinite(point.knownLogDensity()))
                .map(point -> new Probe(point.position(), new double[] {point.knownLogDensity()}))
                .toList();
        Map<String, Stateful> sections = new LinkedHashMap<>();
        sections.put(Manifest.SECTION, identity.manifest());
        sections.put(STATE, execution);
        execution.essentials().ifPresent(essentials -> sections.put(ESSENTIALS, essentials));
        sections.put(POINTS, state(archive -> Probe.carry(points, archive)));
        sections.put(GOAL, state(launch.context().drawGoal()::persist));
        if (!execution.caveats().isEmpty()) {
            sections.put(Caveats.SECTION, new Caveats(execution.caveats()));
        }
        List<String> constants = VariableNames.where(
                launch.context().keptNames(), launch.context().keptConstants());
        if (!constants.isEmpty()) {
            sections.put(Constants.SECTION, new Constants(constants));
        }
        if (sinkIsOpen && settings.discardDraws && settings.sink instanceof Stateful sink) {
            sections.put(SINK, sink);
        }
        return sections;
    }

    private static Stateful state(Consumer<Archive> persist) {
        return new Stateful() {
            @Override
            public void persist(Archive archive) {
                persist.accept(archive);
            }
        };
    }

    private static void release(@Nullable CheckpointFile file, @Nullable SavedRun saved) {
        try (file) {
            if (saved != null) {
                saved.close();
            }
        } catch (IOException failure) {
            LOG.log(Level.WARNING, "Could not close a checkpoint", failure);
        }
    }
}
