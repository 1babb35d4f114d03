package dev.ergodic.benchmarks.peers;

/**
 * How one fit went, over all its chains.
 *
 * @param seconds the time of warm-up and sampling
 * @param gradients the gradients of warm-up and sampling
 * @param divergences the divergent transitions after warm-up
 * @param ess the smallest bulk ESS of the reference variables
 * @param slowest the variable that has it
 * @param accurate whether the means agree with the reference
 */
public record FitScore(double seconds, long gradients, long divergences, double ess, String slowest, boolean accurate) {
    /** Effective draws for each second. */
    public double essPerSecond() {
        return ess / seconds;
    }

    /** Effective draws for each 1000 gradients. */
    public double essPerThousandGradients() {
        return 1000 * ess / gradients;
    }

    /** The time for each gradient, with all that the sampler does around it. */
    public double microsPerGradient() {
        return 1e6 * seconds / gradients;
    }

    FitScore withMoreGradients(long more) {
        return new FitScore(seconds, gradients + more, divergences, ess, slowest, accurate);
    }

    FitScore forfeited() {
        return new FitScore(seconds, gradients, divergences, 0, slowest, accurate);
    }
}
