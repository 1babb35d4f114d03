package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.function.Supplier;

/** A bare density as a target: its variables are its coordinates. */
record DensityTarget<D extends LogDensity>(Supplier<D> densities, int dimension, boolean parallel)
        implements Target<D> {
    DensityTarget {
        Require.atLeast("the density's dimension", dimension, 1);
    }

    @Override
    public D evaluator() {
        D density = densities.get();
        Require.that(
                density.dimension() == dimension,
                "the supplier gave densities of dimensions %d and %d",
                dimension,
                density.dimension());
        return density;
    }
}
