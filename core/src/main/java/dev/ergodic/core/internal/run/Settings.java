package dev.ergodic.core.internal.run;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Cluster;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.chain.ChainEnd;
import dev.ergodic.core.chain.Metric;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The choices made on a {@link Plan}. Changed only between being copied and being handed to a new plan. */
public final class Settings implements Cloneable {
    public int chains = 4;
    public OptionalInt warmup = OptionalInt.empty();
    public OptionalInt draws = OptionalInt.empty();
    /** Zero unless the run goes on until an ESS. */
    public int essTarget;

    public int essCeiling;
    public boolean keepWarmup;
    public boolean discardDraws;
    public int thin = 1;
    public List<String> kept = List.of();
    public OptionalLong seed = OptionalLong.empty();
    public List<double[]> startPositions = List.of();
    /** Whether the starts come from a fit, so that chains take as many as they need. */
    public boolean startsFromFit;

    public Map<String, double[]> startValues = Map.of();
    public List<ChainEnd> warmEnds = List.of();
    public boolean checkGradient = true;
    /** Makes every piece of work the smallest there is, and so the same in every run. */
    public boolean shortestPace;

    public RunObserver observer = RunObserver.NONE;

    public int threads = Runtime.getRuntime().availableProcessors();

    public @Nullable Executor executor;

    public @Nullable Duration timeLimit;

    public @Nullable DrawSink sink;

    public @Nullable Consumer<Progress> listener;

    public @Nullable Path checkpoint;

    public @Nullable Duration checkpointInterval;

    public @Nullable Cluster cluster;

    /** Returns these settings without what belongs to the machine on which the run began. */
    Settings forErrands() {
        Settings elsewhere = copy();
        elsewhere.sink = null;
        elsewhere.discardDraws = false;
        elsewhere.cluster = null;
        return elsewhere;
    }

    /** Carries the settings that an errand's work depends on, so that they may be changed after the plan was sent. */
    void carryToErrands(Archive archive, int dimension) {
        chains = archive.carry(chains);
        warmup = carry(archive, warmup);
        draws = carry(archive, draws);
        keepWarmup = archive.carry(keepWarmup);
        thin = archive.carry(thin);
        checkGradient = archive.carry(checkGradient);
        startsFromFit = archive.carry(startsFromFit);
        kept = archive.carryList(kept, "", archive::carry);
        startPositions = archive.carryList(startPositions, new double[0], archive::carryAnyLength);
        Map<String, double[]> values = new TreeMap<>();
        for (String name : archive.carryList(List.copyOf(startValues.keySet()), "", archive::carry)) {
            values.put(name, archive.carryAnyLength(startValues.getOrDefault(name, new double[0])));
        }
        startValues = values;
        ChainEnd blank = new ChainEnd(new double[dimension], 1, Metric.identity(dimension));
        warmEnds = archive.carryList(warmEnds, blank, end -> end.carriedBy(archive));
    }

    private static OptionalInt carry(Archive archive, OptionalInt count) {
        int carried = archive.carry(count.orElse(-1));
        return carried < 0 ? OptionalInt.empty() : OptionalInt.of(carried);
    }

    public long seedOrRandom() {
        return seed.isPresent() ? seed.getAsLong() : ThreadLocalRandom.current().nextLong();
    }

    public Settings copy() {
        try {
            return (Settings) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
