package dev.ergodic.examples.tour;

import dev.ergodic.core.Draws;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Integrates one function by a grid and by random draws, as the dimension grows. */
final class GridAgainstMonteCarlo {
    private static final String PROBLEM = """
            Nearly every question about a distribution is an average over it. In one dimension you evaluate the \
            density on a grid and add up. But n points spread over d dimensions leave only the d-th root of n on \
            each axis. An average of random draws has an error that falls as 1/√n in any dimension. Here both \
            estimate the mean of ‖x‖²/d, which is 1 under a standard normal law.""";
    private static final String CAPTION = """
            The midpoint grid on [−5, 5]ᵈ wins up to four dimensions, and sixteen times the points buy it one \
            more. Monte Carlo's error is the root mean square of 50 runs. A normal law flatters the grid: for the \
            same function on a uniform cube, its error with m points per axis is exactly 1/(12m²), which falls \
            only as n^(−2/d).""";

    static final Chapter CHAPTER = new Chapter(
            "1", "Grids run out of points", PROBLEM, "GridQuadrature", "standard", GridAgainstMonteCarlo::run);

    private static final int RUNS = 50;

    private GridAgainstMonteCarlo() {}

    static Findings run(SplittableRandom seeds) {
        List<Table> tables = new ArrayList<>();
        List<Chart> charts = new ArrayList<>();
        for (int n : new int[] {4096, 65_536}) {
            Table table = new Table("grid-" + n, "Errors with " + n + " points");
            for (int d = 1; d <= 12; d++) {
                WeightedDraws grid = Sampling.of(Targets.gaussian(d))
                        .using(GridQuadrature.of(d, -5, 5))
                        .draws(n)
                        .run();
                long perAxis = Math.round(Math.pow(grid.drawCount(), 1.0 / d));
                table.row("dimension", d)
                        .put("points per axis", perAxis)
                        .put(
                                "grid",
                                Math.abs(grid.expectation(GridAgainstMonteCarlo::meanSquare)
                                                .value()
                                        - 1))
                        .put("Monte Carlo", monteCarloError(d, n, seeds))
                        .put("√(2/dn)", Math.sqrt(2.0 / d / n))
                        .put("grid on a cube", errorOnCube(d, n))
                        .put("1/(12m²)", 1.0 / (12 * perAxis * perAxis));
            }
            tables.add(table);
            charts.add(Chart.of("A normal law, with " + n + " points", "dimension d", "error")
                    .logY()
                    .yRange(1e-6, 10)
                    .size(360, 360)
                    .add(table.connected("grid"))
                    .add(table.points("Monte Carlo"))
                    .add(Series.curve("√(2/dn)", d -> Math.sqrt(2 / d / n))));
        }
        Table cube = tables.getFirst();
        charts.add(Chart.of("A uniform cube, with 4096 points", "dimension d", "error")
                .logY()
                .size(360, 360)
                .add(cube.connected("grid on a cube"))
                .add(Series.curve("n^(−2/d) / 12", d -> Math.pow(4096, -2 / d) / 12))
                .xRange(0.8, 12.4));
        return new Findings(Picture.grid(3, charts), CAPTION, tables);
    }

    private static double monteCarloError(int d, int n, SplittableRandom seeds) {
        Plan<Draws> plan =
                Sampling.of(Reference.normal(d, 1)).using(MonteCarlo.defaults()).draws(n);
        double[] errors = new double[RUNS];
        Arrays.setAll(
                errors,
                _ -> plan.seed(seeds.nextLong())
                                .run()
                                .expectation(GridAgainstMonteCarlo::meanSquare)
                                .value()
                        - 1);
        return Math.sqrt(meanSquare(errors));
    }

    private static double errorOnCube(int d, int n) {
        WeightedDraws grid = Sampling.of(LogDensity.of(d, _ -> 0))
                .using(GridQuadrature.of(d, 0, 1))
                .draws(n)
                .run();
        return Math.abs(grid.expectation(GridAgainstMonteCarlo::meanSquare).value() - 1.0 / 3);
    }

    private static double meanSquare(double[] x) {
        return Measures.squaredLength(x) / x.length;
    }
}
