package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The blocks of a Gibbs sampler, in order. The public types see to it that the density has what they need. */
record Sweep(List<Block> blocks) {
    /** Even exact conditional draws move slowly where the blocks are correlated. */
    private static final int FEWEST_SWEEPS_TO_CROSS = 8;

    /** A block has either a sampler or a conditional law. */
    record Block(int[] coordinates, @Nullable MarkovSampler<?> sampler, Gibbs.@Nullable BlockConditional conditional) {}

    Sweep update(MarkovSampler<?> sampler, int[] coordinates) {
        return with(new Block(coordinates.clone(), Objects.requireNonNull(sampler, "sampler"), null));
    }

    Sweep draw(int[] coordinates, Gibbs.BlockConditional conditional) {
        return with(new Block(coordinates.clone(), null, Objects.requireNonNull(conditional, "conditional")));
    }

    /** Each block has its own step size, so the chain's is left alone. */
    Warmup warmup() {
        int slowest = FEWEST_SWEEPS_TO_CROSS;
        for (Block block : blocks) {
            MarkovSampler<?> sampler = block.sampler();
            if (sampler != null) {
                slowest = Math.max(slowest, sampler.warmup().stepsToCross(block.coordinates().length));
            }
        }
        Warmup fixed = Warmup.sweeping().lengthFactor(Math.min(slowest, 1000)).fixedStepSize(1);
        boolean learns =
                samplers().anyMatch(sampler -> sampler.warmup().learner().isPresent());
        return learns ? fixed.metric(Metrics.automatic()) : fixed.unitMetric();
    }

    List<Problem> caveats() {
        return samplers()
                .flatMap(sampler -> sampler.caveats().stream())
                .distinct()
                .toList();
    }

    Kernel kernel(LogDensity density, Tuning tuning) {
        int dimension = density.dimension();
        BitSet covered = new BitSet();
        blocks.forEach(block -> Arrays.stream(block.coordinates()).forEach(covered::set));
        Require.that(
                covered.length() <= dimension,
                "a block has coordinate %d, but the target's run from 0 to %d",
                covered.length() - 1,
                dimension - 1);
        Require.that(
                covered.cardinality() == dimension,
                "coordinate %d is in no block, so it would never move",
                covered.nextClearBit(0));
        return new SweepKernel(blocks, density, tuning);
    }

    private Stream<MarkovSampler<?>> samplers() {
        return blocks.stream().<MarkovSampler<?>>map(Block::sampler).filter(Objects::nonNull);
    }

    private Sweep with(Block block) {
        int[] coordinates = block.coordinates();
        Require.that(coordinates.length > 0, "a block needs at least one coordinate");
        Set<Integer> seen = new HashSet<>();
        for (int coordinate : coordinates) {
            Require.atLeast("a coordinate", coordinate, 0);
            Require.that(seen.add(coordinate), "coordinate %d is in one block twice", coordinate);
        }
        List<Block> more = new ArrayList<>(blocks);
        more.add(block);
        return new Sweep(more);
    }
}
