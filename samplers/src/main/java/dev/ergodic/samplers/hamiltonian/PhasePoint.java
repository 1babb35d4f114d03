package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;

/** A position with a momentum. The momentum is whitened by the metric, so its law is always N(0, I). */
final class PhasePoint {
    final double[] gradient;
    final double[] whiteGradient;
    final double[] momentum;
    double[] position;
    double logDensity;

    PhasePoint(int dimension) {
        position = new double[dimension];
        gradient = new double[dimension];
        whiteGradient = new double[dimension];
        momentum = new double[dimension];
    }

    /** Returns the Hamiltonian, with NaN read as +∞. */
    double energy() {
        double energy = Vectors.dot(momentum, momentum) / 2 - logDensity;
        return Double.isNaN(energy) ? Double.POSITIVE_INFINITY : energy;
    }

    void copyFrom(PhasePoint other) {
        Vectors.copy(other.position, position);
        Vectors.copy(other.gradient, gradient);
        Vectors.copy(other.whiteGradient, whiteGradient);
        Vectors.copy(other.momentum, momentum);
        logDensity = other.logDensity;
    }

    /** Moves a chain's point here. */
    void storeIn(Point point) {
        point.moveTo(position, logDensity, gradient);
    }
}
