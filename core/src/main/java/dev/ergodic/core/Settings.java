package dev.ergodic.core;

import dev.ergodic.core.chain.ChainEnd;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The choices made on a {@link Plan}. Changed only between being copied and being handed to a new plan. */
final class Settings implements Cloneable {
    int chains = 4;
    OptionalInt warmup = OptionalInt.empty();
    OptionalInt draws = OptionalInt.empty();
    /** Zero unless the run goes on until an ESS. */
    int essTarget;

    int essCeiling;
    boolean keepWarmup;
    boolean discardDraws;
    int thin = 1;
    List<String> kept = List.of();
    OptionalLong seed = OptionalLong.empty();
    List<double[]> startPositions = List.of();
    Map<String, double[]> startValues = Map.of();
    List<ChainEnd> warmEnds = List.of();
    boolean checkGradient = true;
    /** Makes every piece of work the smallest there is, and so the same in every run. */
    boolean shortestPace;

    RunObserver observer = RunObserver.NONE;

    int threads = Runtime.getRuntime().availableProcessors();

    @Nullable
    Executor executor;

    @Nullable
    Duration timeLimit;

    @Nullable
    DrawSink sink;

    @Nullable
    Consumer<Progress> listener;

    @Nullable
    Path checkpoint;

    @Nullable
    Duration checkpointInterval;

    long seedOrRandom() {
        return seed.isPresent() ? seed.getAsLong() : ThreadLocalRandom.current().nextLong();
    }

    Settings copy() {
        try {
            return (Settings) super.clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
