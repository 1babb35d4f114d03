package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;

/** A position with a momentum. The momentum is whitened by the metric, so the kinetic energy is ½‖p‖². */
final class PhasePoint {
    double[] position;
    double[] gradient;
    double[] whiteGradient;
    double[] momentum;
    double logDensity;
    /** The energy that is neither kinetic nor potential, such as that of a metric which varies. */
    double extraEnergy;

    PhasePoint(int dimension) {
        position = new double[dimension];
        gradient = new double[dimension];
        whiteGradient = new double[dimension];
        momentum = new double[dimension];
    }

    /** Returns the Hamiltonian, with NaN read as +∞. */
    double energy() {
        double energy = Vectors.dot(momentum, momentum) / 2 - logDensity + extraEnergy;
        return Double.isNaN(energy) ? Double.POSITIVE_INFINITY : energy;
    }

    boolean outsideSupport() {
        return logDensity == Double.NEGATIVE_INFINITY;
    }

    /** Returns the rate at which the log density rises along the momentum. */
    double slope() {
        return Vectors.dot(momentum, whiteGradient);
    }

    void copyFrom(PhasePoint other) {
        Vectors.copy(other.position, position);
        Vectors.copy(other.gradient, gradient);
        Vectors.copy(other.whiteGradient, whiteGradient);
        Vectors.copy(other.momentum, momentum);
        logDensity = other.logDensity;
        extraEnergy = other.extraEnergy;
    }

    /** Exchanges states with another point, without copying. For dynamics that have no extra energy. */
    void swapWith(PhasePoint other) {
        double[] ownPosition = position;
        double[] ownGradient = gradient;
        double[] ownWhiteGradient = whiteGradient;
        double[] ownMomentum = momentum;
        double ownLogDensity = logDensity;
        position = other.position;
        gradient = other.gradient;
        whiteGradient = other.whiteGradient;
        momentum = other.momentum;
        logDensity = other.logDensity;
        other.position = ownPosition;
        other.gradient = ownGradient;
        other.whiteGradient = ownWhiteGradient;
        other.momentum = ownMomentum;
        other.logDensity = ownLogDensity;
    }

    /** Moves a chain's point here. */
    void storeIn(Point point) {
        point.moveTo(position, logDensity, gradient);
    }
}
