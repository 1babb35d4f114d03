package dev.ergodic.benchmarks.accuracy;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.core.Chains;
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

    /** Fits and checks a posterior. */
    public static AccuracyRun of(Posterior posterior, PosteriorDb database, long seed) throws IOException {
        Model model = posterior.model().apply(database.data(posterior));
        Chains fit = Sampling.of(model)
                .using(Nuts.defaults())
                .seed(seed)
                .untilEss(ESS)
                .run();
        return new AccuracyRun(fit, AccuracyCheck.of(ReferenceVariable.of(posterior), fit::values));
    }
}
