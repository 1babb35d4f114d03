package dev.ergodic.core;

/** A log density with first and second derivatives. */
public interface HessianLogDensity extends GradientLogDensity {
    /** Returns the log density at {@code x} and overwrites its gradient and its whole, symmetric Hessian. */
    double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian);

    /**
     * Lets a sampler ask before its first step. A model has this type whatever it contains, but may lack the ability.
     *
     * @throws UnsupportedOperationException naming the part that has no second derivatives
     */
    default void requireHessian() {}
}
