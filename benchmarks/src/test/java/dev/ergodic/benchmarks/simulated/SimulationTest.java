package dev.ergodic.benchmarks.simulated;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.benchmarks.peers.Contest;
import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.model.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SimulationTest {
    private static double logDensity(Simulation simulation, PosteriorDb database) throws IOException {
        simulation.storeIn(database);
        Posterior posterior = simulation.posterior();
        Model model = posterior.model().apply(database.data(posterior));
        return model.evaluator().logDensity(new double[model.dimension()]);
    }

    @Test
    void eachHasAStanTwinAndTheSameDataEveryTime(@TempDir Path folder) throws IOException {
        PosteriorDb database = new PosteriorDb(folder);
        for (Simulation simulation : Simulation.ALL) {
            assertThat(new Contest(simulation.posterior(), database, List.of()).isTimed())
                    .isTrue();
            assertThat(logDensity(simulation, database)).isFinite().isEqualTo(logDensity(simulation, database));
        }
    }
}
