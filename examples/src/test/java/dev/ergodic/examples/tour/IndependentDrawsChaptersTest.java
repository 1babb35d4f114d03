package dev.ergodic.examples.tour;

import static dev.ergodic.examples.tour.Experiments.assertWithin;
import static dev.ergodic.examples.tour.Experiments.assertWithinPercent;
import static dev.ergodic.examples.tour.Experiments.tables;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** See {@link Experiments} for the false-alarm rate. */
class IndependentDrawsChaptersTest {
    @Test
    @Tag("slow")
    void theGridWinsOnlyInFewDimensions() {
        List<Table> tables = tables(GridAgainstMonteCarlo.CHAPTER);
        assertWithinPercent(tables.getFirst(), "grid", 3, 5, 1.61e-4, 0.140, 0.587, 0.915, 5.25);
        assertWithinPercent(tables.get(1), "grid", 3, 5, 1.05e-5, 1.25e-5, 0.0233, 0.587, 0.587);
        assertThat(tables.getFirst().column("points per axis")).startsWith(4096, 64, 16, 8, 5, 4, 3, 2);
        assertThat(tables.get(1).column("points per axis")).startsWith(65_536, 256, 40, 16, 9, 6, 4, 4);
        assertCrossover(tables.getFirst(), 4096, 4);
        assertCrossover(tables.get(1), 65_536, 5);
    }

    private static void assertCrossover(Table table, int n, int lastWin) {
        for (int d = 1; d <= 12; d++) {
            double grid = table.get(d, "grid");
            double monteCarlo = table.get(d, "Monte Carlo");
            assertThat(monteCarlo).isCloseTo(Math.sqrt(2.0 / d / n), withinPercentage(45));
            assertThat(grid < monteCarlo).as("the grid wins at d = %d", d).isEqualTo(d <= lastWin);
            assertThat(table.get(d, "grid on a cube")).isCloseTo(table.get(d, "1/(12m²)"), within(1e-12));
            if (d <= 3) {
                assertThat(grid).isLessThan(2e-5);
            }
        }
    }

    @Test
    void drawsLieInAShell() {
        Table table = tables(GaussianShell.CHAPTER).getFirst();
        double[] means = {0.7979, 1.2533, 3.0843, 9.9750, 31.6149};
        double[] sds = {0.6028, 0.6551, 0.6978, 0.7062, 0.7070};
        assertWithin(table, "mean", 0.03, means);
        assertWithin(table, "sd", 0.03, sds);
        assertWithin(table, "exact mean", 1e-4, means);
        assertWithin(table, "exact sd", 1e-4, sds);
    }

    @Test
    void rejectionKeepsExponentiallyFew() {
        Table table = tables(RejectionRates.CHAPTER).getFirst();
        for (int d : new int[] {1, 2, 4, 8, 12, 16, 24, 32}) {
            for (double width : new double[] {1.2, 1.5, 2}) {
                double p = Math.pow(width, -d);
                assertThat(table.get(d, "σ = " + width))
                        .isCloseTo(40_000 * p, within(4.5 * Math.sqrt(40_000 * p * (1 - p)) + 2));
            }
        }
    }

    @Test
    void importanceWeightsCollapse() {
        Table table = tables(ImportanceWeights.CHAPTER).getFirst();
        assertWithinPercent(table, "limit", 0, 1, 0.831, 0.691, 0.478, 0.228, 0.0522, 0.0119, 0.00272);
        assertWithinPercent(table, "ESS per draw", 0, 7, 0.831, 0.691, 0.478, 0.228);
        assertThat(table.get(16, "ESS per draw")).isCloseTo(0.0522, withinPercentage(35));
        assertThat(table.get(32, "ESS per draw")).isLessThan(0.02);
    }
}
