package dev.ergodic.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ComparisonTablesTest {
    /** One second and 1000 gradients for each seed, whose number is its count of divergences. */
    private static FitScores scores(double... ess) {
        return new FitScores(IntStream.range(0, ess.length)
                .mapToObj(seed -> new FitScore(1, 1000, seed, ess[seed], "x", true))
                .toList());
    }

    private static PeerComparison row(String name, FitScores ours, FitScores numPyro) {
        return new PeerComparison(
                name, ours, 0.5, new CmdStanSide.Outcome(Metric.DENSE, scores(90, 100, 500), 2, Double.NaN), numPyro);
    }

    @Test
    void ratiosAreOfMediansAndAveragedGeometrically() {
        String tables = ComparisonTables.markdown(
                List.of(row("a", scores(200, 10, 900), scores(40)), row("b", scores(3200, 3200, 1), scores(400))));
        assertThat(tables)
                .contains(
                        "| a | 200 (0/1/2) | 100 (0/1/2) | dense | 2.00 | 40.0 (0) | 2.00 |",
                        "| b | 3,200 (0/1/2) | 100 (0/1/2) | dense | 32.0 | 400 (0) | 8.00 |",
                        "| geometric mean |  |  |  | 8.00 |  | 4.00 |",
                        "| a | 0.500 | 2.00 | 4.00 | - | - |");
    }
}
