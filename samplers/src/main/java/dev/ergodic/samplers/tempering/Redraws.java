package dev.ergodic.samplers.tempering;

import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Independence Metropolis with the reference as its proposal (Tierney 1994). Under a vague prior on the scale of a
 * centred hierarchy, the first stages are funnels that span hundreds of orders of magnitude. No step size suits those,
 * but they are still close to the reference.
 */
final class Redraws implements Kernel {
    /** A kernel whose steps take fewer evaluations than this is doing well enough. */
    private static final int COSTLY_STEP = 50;

    private final WatchedPath<?> path;
    private final double beta;
    private final int proposals;
    private final double[] proposal;

    Redraws(WatchedPath<?> path, int dimension, double beta, int proposals) {
        this.path = path;
        this.beta = beta;
        this.proposals = proposals;
        proposal = new double[dimension];
    }

    /**
     * Returns how many proposals should take the place of the kernel in a move, or 0 if the kernel is the better buy.
     *
     * @param information the stage's divergence from the reference, in nats. About exp(−that) of proposals are accepted
     * @param costOfStep the evaluations in one step of the kernel
     */
    static int proposals(double information, double costOfStep, Smc.Scheme scheme) {
        double wanted = Math.ceil(-Math.log(scheme.correlation()) * Math.exp(information));
        // A proposal is a draw and an evaluation. Fewer than wanted will do, if a whole chain still has that many.
        double affordable = costOfStep / 2;
        return costOfStep >= COSTLY_STEP && wanted <= affordable * scheme.chainLength()
                ? (int) Math.min(wanted, affordable)
                : 0;
    }

    /** The generator is that of the path, which the draws use too. */
    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        double here = path.logLikelihood(point.position());
        for (int made = 0; made < proposals; made++) {
            double there = path.drawReference(proposal);
            if (stats.accept(beta * (there - here), random)) {
                point.moveTo(proposal);
                here = there;
            }
        }
    }
}
