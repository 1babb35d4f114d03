package dev.ergodic.examples.tour;

import dev.ergodic.core.Draws;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.independent.MonteCarlo;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Draws the five demos. States are indexed by coordinate and step. */
final class DemoPictures {
    private static final int GREY = 0x999999;

    private DemoPictures() {}

    static Picture quarterDisc(List<double[]> proposals, double[][] kept, double[][] chain) {
        double[] x = proposals.stream().mapToDouble(point -> point[0]).toArray();
        double[] y = proposals.stream().mapToDouble(point -> point[1]).toArray();
        Series edge = circle(0, 0, 1);
        return Picture.grid(
                3,
                unitSquare("A: 5000 proposals").add(dots(x, y).color(GREY)).add(edge),
                unitSquare("A: those that rejection keeps")
                        .add(dots(kept[0], kept[1]))
                        .add(edge),
                withPath(unitSquare("B: 500 Metropolis states"), chain).add(edge));
    }

    static Picture bells(double[] line, double[][] plane, long seed) {
        Draws exact = Sampling.of(Reference.normal(2, Math.sqrt(0.5)))
                .using(MonteCarlo.defaults())
                .draws(line.length)
                .seed(seed)
                .run();
        double[] x = exact.values("x[0]");
        double[] y = exact.values("x[1]");
        int count = plane[0].length;
        return Picture.grid(
                1,
                Picture.grid(
                        2,
                        Chart.of("C: 5000 Metropolis states", "step", "x")
                                .size(540, 300)
                                .add(Series.line("", Measures.steps(line.length), line)
                                        .size(0.6)),
                        Chart.of("C: their histogram", "x", "density")
                                .size(540, 300)
                                .add(Series.histogram("Metropolis", line, -3, 3, 30))
                                .add(Series.histogram("exact draws", x, -3, 3, 30)
                                        .outlined())
                                .add(Series.curve("truth", v -> Math.exp(-v * v) / Math.sqrt(Math.PI)))),
                Picture.grid(
                        2,
                        withPath(bellPlane("D: 2000 Metropolis states"), plane),
                        bellPlane("D: 2000 exact draws")
                                .add(dots(Arrays.copyOf(x, count), Arrays.copyOf(y, count))
                                        .color(Series.palette(1)))));
    }

    static Picture discs(double[][] bold, double[][] timid) {
        return Picture.grid(2, twoDiscs("E: steps of up to 1", bold), twoDiscs("E: steps of up to 0.2", timid));
    }

    private static Chart twoDiscs(String title, double[][] chain) {
        Chart axes = Chart.of(title, "x", "y").xRange(-1, 3).yRange(-1, 1.5).size(540, 368);
        return withPath(axes, chain).add(circle(0, 0, 1)).add(circle(2, 0.5, Math.sqrt(0.5)));
    }

    private static Chart unitSquare(String title) {
        return Chart.of(title, "x", "y").xRange(0, 1).yRange(0, 1).size(360, 360);
    }

    private static Chart bellPlane(String title) {
        return Chart.of(title, "x", "y").xRange(-4, 4).yRange(-2.5, 2.5).size(540, 368);
    }

    private static Chart withPath(Chart axes, double[][] chain) {
        return axes.add(Series.line("", chain[0], chain[1]).color(GREY).size(0.4))
                .add(dots(chain[0], chain[1]));
    }

    private static Series dots(double[] x, double[] y) {
        return Series.points("", x, y).size(3).color(Series.palette(0));
    }

    private static Series circle(double x, double y, double radius) {
        double[] angles =
                IntStream.rangeClosed(0, 180).mapToDouble(i -> i * Math.PI / 90).toArray();
        return Series.line(
                        "",
                        Arrays.stream(angles).map(a -> x + radius * Math.cos(a)).toArray(),
                        Arrays.stream(angles).map(a -> y + radius * Math.sin(a)).toArray())
                .color(Series.BLACK)
                .size(1);
    }
}
