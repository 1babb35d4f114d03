package dev.ergodic.samplers.independent;

import dev.ergodic.core.Context;
import dev.ergodic.core.CubeReference;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.WeightedDraws.Design;
import dev.ergodic.core.WeightedDraws.Evidence;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.LogWeights;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Randomised quasi-Monte Carlo: importance sampling at evenly spread points, whose error on a smooth target of few
 * dimensions falls faster than n^(−1/2). Errors come from the spread of independently scrambled replicates.
 *
 * <p>It makes 4096 points unless told otherwise, rounded up to a multiple of the replicates. See Owen (2017), "A
 * randomized Halton algorithm in R".
 */
public final class QuasiMonteCarlo implements Sampler<LogDensity, WeightedDraws> {
    private static final int DEFAULT_POINTS = 4096;

    private final CubeReference proposal;
    private final int replicates;

    private QuasiMonteCarlo(CubeReference proposal, int replicates) {
        this.proposal = Objects.requireNonNull(proposal, "proposal");
        this.replicates = Require.atLeast("replicates", replicates, 2);
    }

    /** Returns the method that maps its points to this proposal, in 16 replicates. */
    public static QuasiMonteCarlo of(CubeReference proposal) {
        return new QuasiMonteCarlo(proposal, 16);
    }

    /** Sets the number of replicates. Fewer give a smaller error, and more a better estimate of it. */
    public QuasiMonteCarlo replicates(int count) {
        return new QuasiMonteCarlo(proposal, count);
    }

    @Override
    public Execution<WeightedDraws> start(Target<? extends LogDensity> model, Context context) {
        ProposalRatio.requireMatch(model, proposal);
        ScrambledHalton halton = new ScrambledHalton(proposal.cubeDimension());
        int each = Math.ceilDiv(context.draws().orElse(DEFAULT_POINTS), replicates);
        long[] keys = context.newRandom().rekey(1, 0).longs(replicates).toArray();
        // The replicates take turns, so that a run which stops early has them level.
        return new WeightedTrials(model, context, (int) Math.min(Integer.MAX_VALUE, (long) each * replicates)) {
            @Override
            Trial newTrial(Watch watch) {
                ProposalRatio ratio = new ProposalRatio(watch.<LogDensity>wrap(model.evaluator()), proposal);
                double[] u = new double[proposal.cubeDimension()];
                return (number, _, x) -> {
                    halton.point(keys[(int) (number % replicates)], (int) (number / replicates), u);
                    proposal.fromUnitCube(u, x);
                    return ratio.logAt(x);
                };
            }

            @Override
            public WeightedDraws result(RunRecord run) {
                int length = count() - count() % replicates;
                int[] groups =
                        IntStream.range(0, length).map(i -> i % replicates).toArray();
                return result(length, groups, Design.IMPORTANCE, evidence(logWeights(0, length)), problems(), run);
            }
        };
    }

    private Evidence evidence(double[] logWeights) {
        double[] ofOne = new double[logWeights.length / replicates];
        double[] estimates = new double[ofOne.length == 0 ? 0 : replicates];
        for (int replicate = 0; replicate < estimates.length; replicate++) {
            int first = replicate;
            Arrays.setAll(ofOne, point -> logWeights[first + point * replicates]);
            estimates[replicate] = LogWeights.logMean(ofOne);
        }
        return Evidence.ofReplicates(estimates);
    }
}
