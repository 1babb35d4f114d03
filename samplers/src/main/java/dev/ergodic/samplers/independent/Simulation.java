package dev.ergodic.samplers.independent;

import dev.ergodic.core.Simulator;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;

/** A target for {@link MonteCarlo} that is known only by a way to draw from it. Its variables are {@code x[0]}, ... */
public final class Simulation implements Target<Simulator> {
    private final int dimension;
    private final Simulator simulator;
    private final boolean parallel;

    private Simulation(int dimension, Simulator simulator, boolean parallel) {
        this.dimension = Require.atLeast("dimension", dimension, 1);
        this.simulator = Objects.requireNonNull(simulator, "simulator");
        this.parallel = parallel;
    }

    /** Returns the law of what the simulator writes. It is called on one thread, unless it is {@link #shared()}. */
    public static Simulation of(int dimension, Simulator simulator) {
        return new Simulation(dimension, simulator, false);
    }

    /**
     * Returns the law of independent coordinates with these quantile functions, which are applied to uniform numbers
     * strictly between 0 and 1. See Devroye (1986), "Non-uniform random variate generation", chapter 2.
     */
    public static Simulation inverseCdf(DoubleUnaryOperator... quantileFunctions) {
        DoubleUnaryOperator[] quantiles = quantileFunctions.clone();
        return of(quantiles.length, (random, x) -> {
            for (int i = 0; i < quantiles.length; i++) {
                x[i] = quantiles[i].applyAsDouble(ScrambledHalton.openUnit(random.nextLong()));
            }
        });
    }

    /** Declares the functions thread-safe, so that draws are made in parallel. The draws stay the same. */
    public Simulation shared() {
        return new Simulation(dimension, simulator, true);
    }

    @Override
    public Simulator evaluator() {
        return simulator;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public boolean parallel() {
        return parallel;
    }
}
