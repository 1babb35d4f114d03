package dev.ergodic.samplers.ensemble;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.internal.Require;
import java.util.OptionalInt;

/**
 * Ensemble sampling, with stretch moves (Goodman and Weare 2010) and differential evolution (ter Braak 2006). Each
 * walker in turn proposes a move that is made of the others' positions, so no linear change of variables affects it.
 * It needs only the log density, and suits a few dozen dimensions at most.
 *
 * <p>{@link Plan#chains} sets the number of independent ensembles, which run in parallel. A step, as counted by warm-up,
 * draws and thinning, moves every walker once for each three dimensions. Walkers that are given one start begin in a
 * small ball around it. By default warm-up lasts until the ensembles have stopped climbing and changing size.
 */
public final class Ensemble implements Sampler<LogDensity, Walkers> {
    private static final int USUAL_WALKERS = 32;

    private final OptionalInt walkers;
    private final double stretchShare;

    private Ensemble(OptionalInt walkers, double stretchShare) {
        this.walkers = walkers;
        this.stretchShare = stretchShare;
    }

    /** Makes one stretch move to four of differential evolution, with 3d walkers, and at least 32. */
    public static Ensemble defaults() {
        return new Ensemble(OptionalInt.empty(), 0.2);
    }

    /** Makes only stretch moves: along the line to another walker, by a factor from ½ to 2. */
    public static Ensemble stretch() {
        return defaults().stretchShare(1);
    }

    /** Moves only by differential evolution: by a tuned multiple of the difference between two other walkers. */
    public static Ensemble differentialEvolution() {
        return defaults().stretchShare(0);
    }

    /** Makes this share of the moves stretch moves, and the rest differential evolution. */
    public Ensemble stretchShare(double share) {
        Require.that(share >= 0 && share <= 1, "stretchShare must lie between 0 and 1, but is %s", share);
        return new Ensemble(walkers, share);
    }

    /** Gives each ensemble this many walkers: at least 4, and twice the dimension. */
    public Ensemble walkers(int count) {
        return new Ensemble(OptionalInt.of(Require.atLeast("walkers", count, 4)), stretchShare);
    }

    @Override
    public Execution<Walkers> start(Target<? extends LogDensity> target, Context context) {
        int dimension = target.dimension();
        int count = walkers.orElse(Math.max(USUAL_WALKERS, 3 * dimension));
        Require.that(
                count >= 2 * dimension,
                "%d dimensions need at least %d walkers, not %d, since walkers cannot leave the space that they span",
                dimension,
                2 * dimension,
                count);
        Require.that(context.sink().isEmpty(), "a sink takes chains, which walkers are not: use the result instead");
        return new EnsembleExecution(count, stretchShare, target, context);
    }
}
