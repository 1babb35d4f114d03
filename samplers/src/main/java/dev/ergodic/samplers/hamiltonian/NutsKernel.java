package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One chain's NUTS transition. */
final class NutsKernel implements Kernel, TrajectoryTree.Coin {
    private static final Incident TOO_DEEP = new Incident(
            "reached the limit on tree depth, which slows mixing but causes no bias.",
            "Raise maxDepth, or reparameterise. A direction in which the density is flat has the same effect.",
            false);
    /** A poor metric is mended sooner by many short trajectories than by a few long ones. */
    private static final int SETTLING_DEPTH = 5;

    private static final int DEEPEST = 30;

    private final GradientLogDensity density;
    private final Tuning tuning;
    private final int maxDepth;
    private final Flow flow;
    private final TrajectoryTree tree;
    private @Nullable UniformRandomProvider coinSource;

    NutsKernel(GradientLogDensity density, Flow flow, Tuning tuning, int maxDepth) {
        this.density = density;
        this.tuning = tuning;
        this.maxDepth = maxDepth;
        this.flow = flow;
        tree = new TrajectoryTree(tuning.metric().dimension(), flow);
    }

    static int checkDepth(int depth) {
        Require.that(depth >= 1 && depth <= DEEPEST, "maxDepth must be from 1 to %d, but is %d", DEEPEST, depth);
        return depth;
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        coinSource = random;
        flow.launch(point, random, tree.start());
        int depth = tuning.phase() == Tuning.Phase.SETTLING ? Math.min(maxDepth, SETTLING_DEPTH) : maxDepth;
        if (!tree.grow(tuning.stepSize(), Math.min(leastDepth(), depth), depth, this, point, stats)) {
            stats.report(TOO_DEEP);
        }
    }

    @Override
    public Optional<Metric> approach(Point start) {
        return Approach.climb(density, start);
    }

    /** Returns the number of doublings that comes nearest to the least duration. */
    private int leastDepth() {
        return Math.max(0, Math.getExponent(Math.sqrt(2) * tuning.leastDuration() / tuning.stepSize()));
    }

    @Override
    public boolean flip(double probability) {
        return Objects.requireNonNull(coinSource).nextDouble() < probability;
    }
}
