package dev.ergodic.core;

import java.util.List;

/** A quick fit from which chains can start: see {@link Plan#startFrom}. */
public interface Starts {
    /** Returns places to start from, in unconstrained coordinates. The first is for the first chain. */
    List<double[]> startPositions();
}
