package dev.ergodic.examples.tour;

import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.Simulation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.NakagamiDistribution;

/** Measures how far normal draws lie from their mode. */
final class GaussianShell {
    private static final String PROBLEM = """
            The density of a standard normal law is highest at the origin, but there is hardly any volume there. \
            Density times volume peaks at a distance of about √d, and almost every draw lies in a shell of that \
            radius. A sampler has to find this shell and then move along it.""";
    private static final String CAPTION = """
            The shell moves outwards and keeps its width, whose standard deviation tends to 1/√2. It is thin only \
            beside its radius.""";

    static final Chapter CHAPTER =
            new Chapter("shell", "the mass is not at the mode", PROBLEM, "RandomWalk", "donut", GaussianShell::run);

    private GaussianShell() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("shell", "Distance from the mode, in 10,000 draws");
        Chart chart = Chart.of("Standard normal draws in d dimensions", "distance from the mode, ‖x‖", "density")
                .xRange(0, 35)
                .size(1080, 360);
        List<Series> theory = new ArrayList<>();
        for (int d : new int[] {1, 2, 10, 100, 1000}) {
            double[] x = new double[d];
            Simulation distance = Simulation.of(1, (random, radius) -> {
                Variates.normals(random, x);
                radius[0] = Math.sqrt(Measures.squaredLength(x));
            });
            double[] radii = Sampling.of(distance)
                    .using(MonteCarlo.defaults())
                    .draws(10_000)
                    .seed(seeds.nextLong())
                    .run()
                    .values("x[0]");

            NakagamiDistribution chi = NakagamiDistribution.of(d / 2.0, d);
            table.row("dimension", d)
                    .put("√d", Math.sqrt(d))
                    .put("mean", Measures.mean(radii))
                    .put("exact mean", chi.getMean())
                    .put("sd", Measures.sd(radii))
                    .put("exact sd", Math.sqrt(chi.getVariance()));
            chart = chart.add(Series.histogram("d = " + d, radii, 0, 35, 175));
            // By way of the squared distance, since the Nakagami density overflows at d = 1000.
            DoubleUnaryOperator density =
                    r -> 2 * r * ChiSquaredDistribution.of(d).density(r * r);
            double[] grid = Arrays.stream(Measures.steps(1400))
                    .map(i -> i / 40)
                    .filter(r -> density.applyAsDouble(r) > 1e-3)
                    .toArray();
            theory.add(Series.line(
                            d == 1 ? "chi density" : "",
                            grid,
                            Arrays.stream(grid).map(density).toArray())
                    .color(Series.BLACK)
                    .size(1));
            theory.add(Series.vertical(d == 1 ? "√d" : "", Math.sqrt(d)).size(1));
        }
        for (Series line : theory) {
            chart = chart.add(line);
        }
        return new Findings(chart, CAPTION, table);
    }
}
