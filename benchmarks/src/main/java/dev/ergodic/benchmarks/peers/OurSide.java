package dev.ergodic.benchmarks.peers;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.DataFile;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Ergodic's side of the comparison: default settings on one thread. */
public final class OurSide {
    private OurSide() {}

    /** The cold run, which a new JVM is launched on: takes posteriordb's folder, a posterior's name and a seed. */
    public static void main(String[] arguments) throws IOException {
        Posterior posterior = Posterior.named(arguments[1]);
        DataFile data = new PosteriorDb(Path.of(arguments[0])).data(posterior);
        System.out.println(fit(posterior, data, Long.parseLong(arguments[2])).summary());
    }

    /** Fits the posterior once unmeasured, and then once for each seed from 1. A fit with wrong means has no ESS. */
    public static FitScores warm(Contest contest, int seeds) throws IOException {
        DataFile data = contest.database().data(contest.posterior());
        fit(contest.posterior(), data, 0);
        // All fits come before any scoring, whose compilation would otherwise run beside them.
        List<Supplier<FitScore>> fits = new ArrayList<>();
        for (int seed = 1; seed <= seeds; seed++) {
            long start = System.nanoTime();
            Chains fit = fit(contest.posterior(), data, seed);
            double seconds = (System.nanoTime() - start) / 1e9;
            fits.add(() -> contest.score(fit::values, seconds, fit.gradientEvaluations(), fit.divergences()));
        }
        return new FitScores(fits.stream()
                .map(Supplier::get)
                .map(score -> score.accurate() ? score : score.forfeited())
                .toList());
    }

    /** The median time from launching {@code java} to the printed summary. */
    public static double coldSeconds(Contest contest, int seeds) throws IOException {
        Path folder = contest.database().folder().toAbsolutePath();
        double[] seconds = new double[seeds];
        for (int seed = 1; seed <= seeds; seed++) {
            seconds[seed - 1] = Program.java(
                            List.of(),
                            OurSide.class,
                            folder,
                            contest.posterior().name(),
                            seed)
                    .await();
        }
        return TableFigures.median(Arrays.stream(seconds));
    }

    private static Chains fit(Posterior posterior, DataFile data, long seed) {
        return Sampling.of(posterior.model().apply(data))
                .using(Nuts.defaults())
                .chains(Contest.CHAINS)
                .draws(Contest.DRAWS)
                .threads(1)
                .seed(seed)
                .run();
    }
}
