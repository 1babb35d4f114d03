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
    void readsStansColumnsAndSumsOverChains(@TempDir Path folder) throws IOException {
        for (int chain = 1; chain <= Contest.CHAINS; chain++) {
            Files.writeString(folder.resolve(PeerDraws.fileName(chain)), """
                    # model = example
                    n_leapfrog__,divergent__,energy__,theta.1,theta.2
                    # Adaptation terminated
                    3,0,inf,0.5,%d
                    7,1,2.5,1e-3,-1

                    #  Elapsed Time: 0.5 seconds (Warm-up)
                    #                0.25 seconds (Sampling)
                    #                0.75 seconds (Total)
                    """.formatted(chain));
        }
        PeerDraws draws = new PeerDraws(folder);
        assertThat(draws.values("theta[1]")[2]).containsExactly(3, -1);
        Posterior any = Posterior.named("kidiq");
        FitScore score = draws.score(new Contest(any, new PosteriorDb(folder), List.of()));
        assertThat(score)
                .extracting(FitScore::seconds, FitScore::gradients, FitScore::divergences)
                .containsExactly(3.0, 40L, 4L);
    }
}
