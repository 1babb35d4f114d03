package dev.ergodic.core;

/** A log density with first and second derivatives. */
public interface HessianLogDensity extends GradientLogDensity {
    /** Returns the log density at {@code x} and overwrites its gradient and its whole, symmetric Hessian. */
    double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian);
}
