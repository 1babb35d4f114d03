package dev.ergodic.core;

/** A reference that is the image of uniform points in a unit cube, which quasi-Monte Carlo needs. */
public interface CubeReference extends Reference {
    /** Returns the dimension of the cube. */
    default int cubeDimension() {
        return dimension();
    }

    /** Overwrites {@code x} with the image of {@code u}, whose coordinates lie strictly between 0 and 1. */
    void fromUnitCube(double[] u, double[] x);
}
