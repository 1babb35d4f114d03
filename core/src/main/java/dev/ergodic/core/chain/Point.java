package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import org.jspecify.annotations.Nullable;

/** Where a chain is, with the log density and gradient there, each computed at most once. */
public final class Point implements Stateful {
    private final double[] position;
    private final double[] gradient;
    private double logDensity = Double.NaN;
    private boolean hasGradient;

    /** Creates a point at a copy of {@code position}. */
    public Point(double[] position) {
        this.position = position.clone();
        gradient = new double[position.length];
    }

    /** Returns the position itself, for reading only: {@code moveTo} changes it. */
    public double[] position() {
        return position;
    }

    /** Returns the log density here, evaluating it only if it is not known. */
    public double logDensity(LogDensity density) {
        if (Double.isNaN(logDensity)) {
            logDensity = density.logDensity(position);
        }
        return logDensity;
    }

    /** Returns the gradient here, for reading only, evaluating it only if it is not known. */
    public double[] gradient(GradientLogDensity density) {
        if (!hasGradient) {
            logDensity = density.logDensityAndGradient(position, gradient);
            hasGradient = true;
        }
        return gradient;
    }

    /** Returns the log density here if it is known, and otherwise NaN. */
    public double knownLogDensity() {
        return logDensity;
    }

    /** Returns the gradient here if it is known, for reading only. */
    public double @Nullable [] knownGradient() {
        return hasGradient ? gradient : null;
    }

    /** Moves to a copy of {@code x}, about which nothing is known. */
    public void moveTo(double[] x) {
        moveTo(x, Double.NaN);
    }

    /** Moves to a copy of {@code x}, whose log density is known. */
    public void moveTo(double[] x, double logDensityThere) {
        Vectors.copy(x, position);
        logDensity = logDensityThere;
        hasGradient = false;
    }

    /** Moves to a copy of {@code x}, whose log density and gradient are known. */
    public void moveTo(double[] x, double logDensityThere, double[] gradientThere) {
        moveTo(x, logDensityThere);
        Vectors.copy(gradientThere, gradient);
        hasGradient = true;
    }

    /** Becomes a copy of another point of the same density. */
    public void moveTo(Point other) {
        if (other.hasGradient) {
            moveTo(other.position, other.logDensity, other.gradient);
        } else {
            moveTo(other.position, other.logDensity);
        }
    }

    /** Forgets the log density and gradient, because the density has changed. */
    public void forget() {
        logDensity = Double.NaN;
        hasGradient = false;
    }

    @Override
    public void persist(Archive archive) {
        archive.carry(position);
        logDensity = archive.carry(logDensity);
        hasGradient = archive.carry(hasGradient);
        if (hasGradient) {
            archive.carry(gradient);
        }
    }
}
