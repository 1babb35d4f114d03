package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Gibbs sampling (Geman and Geman 1984) with a kernel for each block: a step updates the blocks in order, each given the
 * rest. Every coordinate must be in a block, and blocks may overlap. On a model, coordinates are the unconstrained ones.
 *
 * <p>Warm-up learns the target's covariance, gives each block its conditional part of that, and tunes each block's
 * step size. A kernel with a fixed step size or metric keeps it. Adding a conditional law of your own gives a {@link
 * ConditionalGibbs}.
 *
 * @param <D> what the kernels together need from the density
 */
public final class Gibbs<D extends LogDensity> implements MarkovSampler<D> {
    private final Sweep sweep;

    /** The full conditional law of one coordinate. All chains share it. */
    @FunctionalInterface
    public interface Conditional {
        /** Returns a draw given the other elements of {@code x}, which it must not change. */
        double draw(double[] x, UniformRandomProvider random);
    }

    /** The full conditional law of several coordinates together. All chains share it. */
    @FunctionalInterface
    public interface BlockConditional {
        /** Overwrites {@code block} with a draw given the other elements of {@code x}, which it must not change. */
        void draw(double[] x, UniformRandomProvider random, double[] block);
    }

    private Gibbs(Sweep sweep) {
        this.sweep = sweep;
    }

    /** Returns a sweep with no block yet. */
    public static Gibbs<LogDensity> sweep() {
        return new Gibbs<>(new Sweep(List.of()));
    }

    /** Adds a block that a kernel moves. The sweep then needs whatever that kernel needs. */
    public <E extends D> Gibbs<E> update(MarkovSampler<? super E> sampler, int... coordinates) {
        return new Gibbs<>(sweep.update(sampler, coordinates));
    }

    /** Adds a coordinate that is drawn from its conditional law. */
    public ConditionalGibbs<D> draw(int coordinate, Conditional conditional) {
        return new ConditionalGibbs<D>(sweep).draw(coordinate, conditional);
    }

    /** Adds a block that is drawn from its conditional law. */
    public ConditionalGibbs<D> draw(int[] coordinates, BlockConditional conditional) {
        return new ConditionalGibbs<D>(sweep).draw(coordinates, conditional);
    }

    @Override
    public Warmup warmup() {
        return sweep.warmup();
    }

    @Override
    public List<Problem> caveats() {
        return sweep.caveats();
    }

    @Override
    public Kernel kernel(D density, Tuning tuning) {
        return sweep.kernel(density, tuning);
    }
}
