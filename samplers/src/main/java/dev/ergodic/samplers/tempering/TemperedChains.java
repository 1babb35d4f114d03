package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Chains;
import org.jspecify.annotations.Nullable;

/** The draws of {@link ParallelTempering} at β = 1, with how well its ladder worked, and the evidence. */
public final class TemperedChains extends Chains {
    private final double[] ladder;
    private final double[] swapRates;
    private final long roundTrips;
    private final Bridges.Estimate evidence;
    private final @Nullable String noEvidence;

    TemperedChains(
            Parts parts,
            double[] ladder,
            double[] swapRates,
            long roundTrips,
            Bridges.Estimate evidence,
            @Nullable String noEvidence) {
        super(parts);
        this.ladder = ladder.clone();
        this.swapRates = swapRates.clone();
        this.roundTrips = roundTrips;
        this.evidence = evidence;
        this.noEvidence = noEvidence;
    }

    /** Returns the β of each rung, rising to 1. */
    public double[] ladder() {
        return ladder.clone();
    }

    /** Returns for each rung but the last the mean probability of swapping with the next. */
    public double[] swapRates() {
        return swapRates.clone();
    }

    /** Returns how often, in all chains after warm-up, a state went from the hottest rung to the coldest and back. */
    public long roundTrips() {
        return roundTrips;
    }

    /**
     * Returns the estimate of log Z: a model's marginal likelihood, or a density's integral. It is NaN without draws.
     *
     * @throws IllegalStateException naming the cause, if a prior is improper or the ladder does not reach β = 0
     */
    public double logEvidence() {
        return evidence().logEvidence();
    }

    /** Returns the Monte Carlo standard error of {@link #logEvidence()}, and refuses when that does. */
    public double logEvidenceError() {
        return evidence().error();
    }

    private Bridges.Estimate evidence() {
        if (noEvidence != null) {
            throw new IllegalStateException("There is no evidence: " + noEvidence);
        }
        return evidence;
    }
}
