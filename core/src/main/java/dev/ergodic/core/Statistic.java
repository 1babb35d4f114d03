package dev.ergodic.core;

/** What a sampler can tell about the step that led to a draw. */
public enum Statistic {
    /** The log density of the position, with the Jacobian of any constraints. */
    LOG_DENSITY,
    /** The probability of accepting, averaged over the step's proposals. */
    ACCEPTANCE,
    /** The tuned step size. */
    STEP_SIZE,
    /** The number of times that a trajectory was doubled. */
    TREE_DEPTH,
    /** The number of integrator steps. */
    STEPS,
    /** 1 if the trajectory diverged, and otherwise 0. */
    DIVERGENT,
    /** The Hamiltonian of the chosen state. */
    ENERGY
}
