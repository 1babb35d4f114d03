package dev.ergodic.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeerDrawsTest {
    @Test
    void sumsTimeStepsAndDivergencesOverChains(@TempDir Path folder) throws IOException {
        for (Path file : PeerDraws.files(folder)) {
            Files.writeString(file, """
                    # model = example
                    lp__,n_leapfrog__,divergent__,energy__,theta.1
                    -1,3,0,inf,0.5
                    -2,7,1,2.5,1e-3

                    #  Elapsed Time: 0.5 seconds (Warm-up)
                    #                0.25 seconds (Sampling)
                    #                0.75 seconds (Total)
                    # 100 gradients (Warm-up)
                    """);
        }
        Contest contest = new Contest(Posterior.named("kidiq"), new PosteriorDb(folder), List.of());
        assertThat(PeerDraws.score(contest, folder))
                .extracting(FitScore::seconds, FitScore::gradients, FitScore::divergences)
                .containsExactly(3.0, 440L, 4L);
        assertThat(PeerDraws.warmupSteps(folder.resolve("chain_1.csv"))).isEqualTo(10);
    }
}
