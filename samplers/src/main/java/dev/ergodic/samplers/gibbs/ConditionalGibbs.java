package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import java.util.List;
import java.util.Objects;

/**
 * A {@link Gibbs} sweep (Geman and Geman 1984) that draws some blocks from conditional laws of your own. Those know
 * nothing of a temperature, so this is no {@link MarkovSampler}, and tempering it does not compile.
 *
 * <p>The density is used only by kernels and to find a start. If every block has its conditional law, any function that
 * is finite on the support will do.
 *
 * @param <D> what the kernels together need from the density
 */
public final class ConditionalGibbs<D extends LogDensity> implements ChainSampler<D> {
    private final Sweep sweep;

    ConditionalGibbs(Sweep sweep) {
        this.sweep = sweep;
    }

    /** Adds a block that a kernel moves. The sweep then needs whatever that kernel needs. */
    public <E extends D> ConditionalGibbs<E> update(MarkovSampler<? super E> sampler, int... coordinates) {
        return new ConditionalGibbs<>(sweep.update(sampler, coordinates));
    }

    /** Adds a coordinate that is drawn from its conditional law. */
    public ConditionalGibbs<D> draw(int coordinate, Gibbs.Conditional conditional) {
        Objects.requireNonNull(conditional, "conditional");
        return draw(new int[] {coordinate}, (x, random, block) -> block[0] = conditional.draw(x, random));
    }

    /** Adds a block that is drawn from its conditional law. */
    public ConditionalGibbs<D> draw(int[] coordinates, Gibbs.BlockConditional conditional) {
        return new ConditionalGibbs<>(sweep.draw(coordinates, conditional));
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
