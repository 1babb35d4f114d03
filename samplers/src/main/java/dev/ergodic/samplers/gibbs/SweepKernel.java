package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.Archive;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One chain's sweep over the blocks. */
final class SweepKernel implements Kernel {
    private final BlockUpdate[] updates;
    private final Tuning tuning;
    private final RunObserver observer;
    private final double[] x;
    private @Nullable Metric knownMetric;

    SweepKernel(List<Sweep.Block> blocks, LogDensity density, Tuning tuning) {
        this.tuning = tuning;
        observer = RunObserver.of(density);
        x = new double[density.dimension()];
        BlockDensity.Workspace workspace = new BlockDensity.Workspace(x);
        updates = new BlockUpdate[blocks.size()];
        for (int i = 0; i < updates.length; i++) {
            Sweep.Block block = blocks.get(i);
            MarkovSampler<?> sampler = block.sampler();
            updates[i] = sampler == null
                    ? drawing(block.coordinates(), Objects.requireNonNull(block.conditional()))
                    : new KernelUpdate(sampler, BlockDensity.of(density, block.coordinates(), workspace), tuning);
        }
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        if (knownMetric != tuning.metric()) {
            knownMetric = tuning.metric();
            for (BlockUpdate update : updates) {
                update.metricChanged();
            }
        }
        Vectors.copy(point.position(), x);
        double logDensity = point.knownLogDensity();
        for (BlockUpdate update : updates) {
            double[] from = observer.active() ? x.clone() : x;
            logDensity = update.apply(x, logDensity, random, stats);
            observer.travelled(from, x);
        }
        point.moveTo(x, logDensity);
        if (tuning.phase() != Tuning.Phase.SAMPLING) {
            for (BlockUpdate update : updates) {
                update.learn();
            }
        }
    }

    @Override
    public void persist(Archive archive) {
        knownMetric = archive.carry(knownMetric == tuning.metric()) ? tuning.metric() : null;
        for (BlockUpdate update : updates) {
            update.persist(archive);
        }
    }

    private static BlockUpdate drawing(int[] coordinates, Gibbs.BlockConditional conditional) {
        double[] block = new double[coordinates.length];
        return (x, _, random, _) -> {
            Arrays.fill(block, Double.NaN);
            conditional.draw(x, random, block);
            for (int i = 0; i < block.length; i++) {
                if (!Double.isFinite(block[i])) {
                    throw new IllegalStateException("the conditional law of coordinate " + coordinates[i] + " gave "
                            + block[i] + ", or left it unset");
                }
                x[coordinates[i]] = block[i];
            }
            return Double.NaN;
        };
    }
}
