package dev.ergodic.samplers.independent;

import dev.ergodic.core.Context;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Reference;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Watch;
import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.OptionalLong;

/**
 * Rejection sampling (von Neumann 1951): exact, independent draws from a density γ, given a proposal q and a bound M
 * with γ ≤ M·q everywhere. A share Z/M of the proposals is kept. It makes 4000 draws unless told otherwise.
 *
 * <p>The run fails with a {@link SamplingException} if a proposal breaks the bound, since the draws would be wrong, or
 * if, after a million proposals, fewer than about one in 100,000 are kept.
 */
public final class Rejection implements Sampler<LogDensity, Draws> {
    private static final long HOPELESS_PROPOSALS_PER_DRAW = 100_000;
    /** The draws that a run is credited with, so that it is not given up for early bad luck. */
    private static final int GRACE_DRAWS = 10;
    /** A bound that is exact may still be exceeded by rounding. */
    private static final double ROUNDING = 1e-10;

    private final Reference proposal;
    private final double logBound;
    private final OptionalLong proposals;

    private Rejection(Reference proposal, double logBound, OptionalLong proposals) {
        this.proposal = Objects.requireNonNull(proposal, "proposal");
        this.logBound = logBound;
        this.proposals = proposals;
    }

    /** Returns the sampler with this proposal, where {@code logBound} is log M. */
    public static Rejection of(Reference proposal, double logBound) {
        Require.that(Double.isFinite(logBound), "logBound must be finite, but is %s", logBound);
        return new Rejection(proposal, logBound, OptionalLong.empty());
    }

    /** Ends the run after this many proposals, however few or many were kept, or sooner if {@code draws} is reached. */
    public Rejection proposals(long count) {
        Require.that(count > 0, "proposals must be at least 1, but is %d", count);
        return new Rejection(proposal, logBound, OptionalLong.of(count));
    }

    @Override
    public Execution<Draws> start(Target<? extends LogDensity> target, Context context) {
        ProposalRatio.requireMatch(target, proposal);
        if (proposals.isEmpty()) {
            return new Run(target, context, Trials.AS_ASKED);
        }
        int unlessSet = (int) Math.min(proposals.getAsLong(), 1 << 30);
        return new Run(target, context, context.draws().orElse(unlessSet));
    }

    private final class Run extends Trials<Draws> {
        private final Target<? extends LogDensity> densities;

        Run(Target<? extends LogDensity> target, Context context, int wanted) {
            super(target, context, wanted, false);
            densities = target;
        }

        @Override
        Trial newTrial(Watch watch) {
            ProposalRatio ratio = new ProposalRatio(watch.<LogDensity>wrap(densities.evaluator()), proposal);
            double highest = logBound + ROUNDING * (1 + Math.abs(logBound));
            return (number, random, x) -> {
                proposal.draw(random, x);
                double logRatio = ratio.logAt(x);
                if (logRatio > highest) {
                    throw new SamplingException(
                            "the envelope is exceeded: log(target/proposal) is " + logRatio + ", above the bound "
                                    + logBound + ". Raise logBound, or use a proposal with heavier tails",
                            0,
                            number,
                            x,
                            null);
                }
                return logBound - logRatio <= Variates.exponential(random) ? 0 : Double.NEGATIVE_INFINITY;
            };
        }

        @Override
        long trialsAllowed() {
            return proposals.orElse(HOPELESS_PROPOSALS_PER_DRAW * (count() + GRACE_DRAWS)) - made();
        }

        @Override
        void review() {
            if (trialsAllowed() <= 0) {
                throw new SamplingException(
                        "the acceptance rate is hopeless: " + count() + " of " + made() + " proposals were kept. Lower"
                                + " logBound if it is slack, use a closer proposal or a Markov chain, or set"
                                + " proposals(n) to go on regardless",
                        0,
                        made(),
                        new double[0],
                        null);
            }
        }

        @Override
        public boolean finished() {
            return super.finished() || made() >= proposals.orElse(Long.MAX_VALUE);
        }

        @Override
        public Progress progress() {
            double ofProposals = (double) made() / proposals.orElse(Long.MAX_VALUE);
            return Progress.of("sampling", Math.max(super.progress().fraction(), ofProposals), 0);
        }

        @Override
        public Draws result(RunRecord run) {
            return draws(run);
        }
    }
}
