package dev.ergodic.benchmarks.peers;

import dev.ergodic.benchmarks.accuracy.AccuracyCheck;
import dev.ergodic.benchmarks.accuracy.ReferenceVariable;
import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.diagnostics.Ess;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;

/**
 * What every side is asked to do, and the one measure by which all are scored.
 *
 * @param posterior the posterior
 * @param database where its data is
 * @param reference the variables that are scored
 */
public record Contest(Posterior posterior, PosteriorDb database, List<ReferenceVariable> reference) {
    static final int CHAINS = 4;
    static final int DRAWS = 1000;

    /** The largest ESS that the estimator can report. */
    static final double LARGEST_ESS = CHAINS * DRAWS * Math.log10(CHAINS * DRAWS);

    /** The contest on a posterior. */
    public static Contest of(Posterior posterior, PosteriorDb database) throws IOException {
        return new Contest(posterior, database, ReferenceVariable.of(posterior));
    }

    /** The contest on a posterior with no reference file, for which a further fit by CmdStan stands in. */
    public static Contest againstCmdStan(Posterior posterior, PosteriorDb database, PeerFolder peers)
            throws IOException {
        CmdStanSide stan = new CmdStanSide(new Contest(posterior, database, List.of()), peers);
        return new Contest(posterior, database, ReferenceVariable.of(stan.referenceDraws()));
    }

    /** Whether the peers have a program for this posterior. */
    public boolean isTimed() {
        return Contest.class.getResource(posterior.name() + ".stan") != null;
    }

    FitScore score(Function<String, double[][]> draws, double seconds, long gradients, long divergences) {
        double smallest = Double.POSITIVE_INFINITY;
        String slowest = "";
        for (ReferenceVariable variable : reference) {
            double ess = Ess.bulk(draws.apply(variable.name()));
            if (Double.isNaN(ess) || ess < smallest) {
                smallest = Double.isNaN(ess) ? 0 : ess;
                slowest = variable.name();
            }
        }
        return new FitScore(
                seconds,
                gradients,
                divergences,
                smallest,
                slowest,
                AccuracyCheck.ofMeans(reference, draws).passed());
    }
}
