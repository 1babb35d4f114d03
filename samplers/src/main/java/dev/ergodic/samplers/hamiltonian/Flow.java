package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.chain.Point;
import org.apache.commons.rng.UniformRandomProvider;

/** A reversible integrator, with the law of the momentum that goes with it. */
interface Flow extends TrajectoryTree.Dynamics {
    /** Sets {@code state} to the chain's point, with a fresh momentum. */
    void launch(Point point, UniformRandomProvider random, PhasePoint state);
}
