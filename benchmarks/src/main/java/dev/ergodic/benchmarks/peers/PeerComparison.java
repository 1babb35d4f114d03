package dev.ergodic.benchmarks.peers;

import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** All sides' results on one posterior. */
public final class PeerComparison {
    /**
     * How much to measure.
     *
     * @param seeds how many seeds each side runs
     * @param numPyro whether NumPyro runs too
     * @param timeCompilation whether Stan's program is compiled afresh, to time that
     */
    public record Settings(int seeds, boolean numPyro, boolean timeCompilation) {}

    final String name;
    final FitScores ours;
    final double ourColdSeconds;
    final CmdStanSide.Outcome stan;
    final FitScores numPyro;

    PeerComparison(String name, FitScores ours, double ourColdSeconds, CmdStanSide.Outcome stan, FitScores numPyro) {
        this.name = name;
        this.ours = ours;
        this.ourColdSeconds = ourColdSeconds;
        this.stan = stan;
        this.numPyro = numPyro;
    }

    /** Runs the sides one after another. */
    public static PeerComparison run(Contest contest, PeerFolder peers, Settings settings) throws IOException {
        int seeds = settings.seeds();
        CmdStanSide.Outcome stan = new CmdStanSide(contest, peers).run(seeds, settings.timeCompilation());
        FitScores numPyro =
                settings.numPyro() ? NumPyroSide.run(contest, peers, stan, seeds) : new FitScores(List.of());
        double coldSeconds = OurSide.coldSeconds(contest, seeds);
        return new PeerComparison(contest.posterior().name(), OurSide.warm(contest, seeds), coldSeconds, stan, numPyro);
    }

    /** Runs CmdStan and then Ergodic, for the warm tables alone. */
    public static PeerComparison warm(Contest contest, PeerFolder peers, int seeds) throws IOException {
        CmdStanSide.Outcome stan = new CmdStanSide(contest, peers).run(seeds, false);
        FitScores ours = OurSide.warm(contest, seeds);
        return new PeerComparison(contest.posterior().name(), ours, Double.NaN, stan, new FitScores(List.of()));
    }

    /** Our ESS per second over CmdStan's. */
    double speedOverStan() {
        return ours.median(FitScore::essPerSecond) / stan.scores().median(FitScore::essPerSecond);
    }

    /** Our ESS per second over that of the faster peer; NaN unless NumPyro ran. */
    double speedOverBestPeer() {
        return Math.min(speedOverStan(), ours.median(FitScore::essPerSecond) / numPyro.median(FitScore::essPerSecond));
    }

    /** Our ESS per gradient over CmdStan's. */
    double economyOverStan() {
        return ours.median(FitScore::essPerThousandGradients) / stan.scores().median(FitScore::essPerThousandGradients);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s: %s ESS per second, %s times CmdStan's",
                name,
                TableFigures.text(ours.median(FitScore::essPerSecond)),
                TableFigures.text(speedOverStan()));
    }
}
