package dev.ergodic.benchmarks.accuracy;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.IOException;

/**
 * A posterior fitted by {@code Nuts.defaults()} until every ESS is at least 1000, and held against its reference.
 *
 * @param fit the draws
 * @param check how they compare with the reference
 */
public record AccuracyRun(Chains fit, AccuracyCheck check) {
    private static final int ESS = 1000;
    private static final int MOST_DRAWS = 50_000;

    /** Fits and checks a posterior. */
    public static AccuracyRun of(Posterior posterior, PosteriorDb database, long seed) throws IOException {
        Model model = posterior.model().apply(database.data(posterior));
        Plan<Chains> plan = Sampling.of(model).using(Nuts.defaults()).seed(seed);
        Chains fit = plan.run();
        while (smallestEss(fit) < ESS && fit.drawCount() < MOST_DRAWS) {
            double growth = Math.min(8, 1.5 * ESS / smallestEss(fit));
            fit = plan.draws((int) Math.min(MOST_DRAWS, growth * fit.drawCount()))
                    .run();
        }
        return new AccuracyRun(fit, AccuracyCheck.of(ReferenceVariable.of(posterior), fit::values));
    }

    private static double smallestEss(Chains fit) {
        return fit.summary().variables().stream()
                .mapToDouble(v -> Math.min(v.essBulk(), v.essTail()))
                .min()
                .orElseThrow();
    }
}
