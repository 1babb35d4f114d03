package dev.ergodic.samplers.independent;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;

/** The target's density over the proposal's, for one thread at a time. */
record ProposalRatio(LogDensity target, Reference proposal) {
    static void requireMatch(Target<?> target, Reference proposal) {
        Require.that(
                proposal.dimension() == target.dimension(),
                "the proposal has dimension %d, but the target has dimension %d",
                proposal.dimension(),
                target.dimension());
    }

    /** Returns the logarithm of the ratio at a draw from the proposal. */
    double logAt(double[] x) {
        double logTarget = target.logDensity(x);
        if (logTarget == Double.NEGATIVE_INFINITY) {
            return logTarget;
        }
        double logProposal = proposal.logDensity(x);
        if (!(logProposal > Double.NEGATIVE_INFINITY)) {
            throw new IllegalStateException("the proposal's log density is " + logProposal + " at its own draw");
        }
        return logTarget - logProposal;
    }
}
