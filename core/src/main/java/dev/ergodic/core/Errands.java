package dev.ergodic.core;

/** Does a run's {@link Errand errands} on its own threads or, in parcels, on its {@link Cluster}. */
public interface Errands {
    /** Does errands 0 to {@code count} − 1. If the run is stopped on a cluster, none of them leaves a trace. */
    void run(int count);
}
