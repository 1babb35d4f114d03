package dev.ergodic.core;

/** A density of unconstrained coordinates that stands for one of constrained values, and so includes a Jacobian. */
public interface JacobianAdjusted {
    /** Returns the density of the constrained values, still as a function of the coordinates. Its peak is their mode. */
    GradientLogDensity withoutJacobian();
}
