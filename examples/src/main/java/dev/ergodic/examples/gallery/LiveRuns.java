package dev.ergodic.examples.gallery;

import dev.ergodic.core.Plan;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The runs that pages are watching. One too many ends the one that has been left alone for longest. */
final class LiveRuns implements AutoCloseable {
    static final int MOST_RUNS = 8;

    private final SequencedMap<String, LiveRun> byLastUse = new LinkedHashMap<>(16, 0.75f, true);
    /** The spare threads are for runs that are still ending. */
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            2 * MOST_RUNS,
            10,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Thread.ofPlatform().name("gallery-run").daemon().factory());

    synchronized String start(Plan<?> plan, Landscape landscape) {
        String id = UUID.randomUUID().toString();
        byLastUse.put(id, new LiveRun(plan, landscape, threads));
        if (byLastUse.size() > MOST_RUNS) {
            byLastUse.pollFirstEntry().getValue().close();
        }
        return id;
    }

    synchronized Optional<LiveRun> find(String id) {
        return Optional.ofNullable(byLastUse.get(id));
    }

    synchronized void end(String id) {
        Optional.ofNullable(byLastUse.remove(id)).ifPresent(LiveRun::close);
    }

    @Override
    public synchronized void close() {
        byLastUse.values().forEach(LiveRun::close);
        byLastUse.clear();
        threads.shutdownNow();
    }
}
