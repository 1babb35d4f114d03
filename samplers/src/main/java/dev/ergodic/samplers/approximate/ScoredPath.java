package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import java.util.Optional;

/** A climb that remembers the best normal law along its way, by the evidence lower bound. */
final class ScoredPath extends Climb {
    private static final int DRAWS = 30;
    /** Neighbours late in a long path hardly differ, so the gap between scored iterations grows by one in this many. */
    private static final int THINNING = 20;

    private LowRankNormal best;
    private double bestBound = Double.NEGATIVE_INFINITY;
    private boolean unscored;

    ScoredPath(int index, GradientLogDensity unwatched, Context context, int mostIterations) {
        super(index, unwatched, context, mostIterations);
        best = LowRankNormal.standard(unwatched.dimension());
    }

    Optional<LowRankNormal> best() {
        return bestBound > Double.NEGATIVE_INFINITY ? Optional.of(best) : Optional.empty();
    }

    @Override
    boolean finished() {
        return super.finished() && !unscored;
    }

    @Override
    void step() {
        if (unscored) {
            LowRankNormal.believedBy(optimiser()).ifPresent(this::score);
            unscored = false;
        } else {
            super.step();
            unscored = super.finished() || iterations() % (1 + iterations() / THINNING) == 0;
        }
    }

    private void score(LowRankNormal law) {
        // Every law of a path gets the same random numbers, so that luck does not choose among them.
        KeyedRandom random = context.newRandom().rekey(1, index);
        double[] x = new double[law.dimension()];
        double sum = 0;
        int inside = 0;
        for (int draw = 0; draw < DRAWS; draw++) {
            law.draw(random, x);
            double logDensity = density.logDensity(x);
            if (logDensity > Double.NEGATIVE_INFINITY) {
                sum += logDensity - law.logDensity(x);
                inside++;
            }
        }
        // Draws outside the support get no weight later, so the bound is that of the law cut down to it.
        double bound = sum / inside + Math.log((double) inside / DRAWS);
        if (2 * inside > DRAWS && bound > bestBound) {
            best = law;
            bestBound = bound;
        }
    }

    @Override
    public void persist(Archive archive) {
        super.persist(archive);
        best = best.carriedBy(archive);
        bestBound = archive.carry(bestBound);
        unscored = archive.carry(unscored);
    }
}
