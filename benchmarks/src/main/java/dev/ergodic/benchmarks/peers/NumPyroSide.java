package dev.ergodic.benchmarks.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** NumPyro's side of the comparison. */
final class NumPyroSide {
    /** A first seed this far behind CmdStan shows that NumPyro is not the peer to beat. */
    private static final double FAR_BEHIND = 0.5;

    private NumPyroSide() {}

    /** Fits with the metric that was better for CmdStan. */
    static FitScores run(Contest contest, PeerFolder peers, CmdStanSide.Outcome stan, int seeds) throws IOException {
        Path python = peers.installed("numpyro/bin/python");
        peers.program("numpyro_models.py");
        Path script = peers.program("numpyro_fit.py");
        Path folder = peers.runFolder("numpyro", contest);
        List<FitScore> scores = new ArrayList<>();
        for (int seed = 1; seed <= seeds; seed++) {
            Program.start(
                            folder,
                            python,
                            script,
                            contest.posterior().name(),
                            "data.json",
                            stan.metric(),
                            seed,
                            Contest.CHAINS,
                            Contest.DRAWS)
                    .await();
            scores.add(PeerDraws.score(contest, folder));
            if (scores.getFirst().essPerSecond() < FAR_BEHIND * stan.scores().median(FitScore::essPerSecond)) {
                break;
            }
        }
        return new FitScores(scores);
    }
}
