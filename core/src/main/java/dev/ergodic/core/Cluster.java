package dev.ergodic.core;

import java.util.List;

/** Other machines that work for a run: see {@link Plan#cluster}. The {@code spark} module has one. */
public interface Cluster {
    /** Returns how many parcels can be worked on at once. It may change, and never affects the draws. */
    int slots();

    /**
     * Hands each parcel to {@link Plan#serve} of an equal plan, and returns the replies in order. A reply depends on its
     * parcel alone, so a parcel that is lost may be sent again.
     *
     * @param checkStop to call often while waiting. It throws if the run is to stop, and the work is then dropped
     */
    List<byte[]> exchange(List<byte[]> parcels, Runnable checkStop);
}
