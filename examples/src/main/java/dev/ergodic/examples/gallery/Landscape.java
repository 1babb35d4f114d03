package dev.ergodic.examples.gallery;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.PlotWindow;
import dev.ergodic.targets.TestStatistic;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A target in the plane, with what the gallery needs to draw it and to measure errors on it. */
final class Landscape {
    private static final int SIDE = 321;
    private static final int EXACT_DRAWS = 10_000;
    /** The mass inside each contour. */
    private static final double[] MASSES = {0.99, 0.9, 0.75, 0.5, 0.25};
    /** The relief is cut off this far below its lowest contour, since the page cannot interpolate towards −∞. */
    private static final double DEPTH = 60;

    final String name;
    final KnownTarget<?> target;
    private @Nullable Survey survey;

    /** The log density on a square grid, row by row from the lower left, and the levels of its contours. */
    record Relief(double left, double bottom, double width, int side, float[] heights, double[] levels) {}

    /** The spreads are the standard deviations of the target's statistics, and the peak is its highest log density. */
    record Survey(Relief relief, double[] spreads, double peak) {}

    Landscape(String name, KnownTarget<?> target) {
        if (target.dimension() != 2) {
            throw new IllegalArgumentException(name + " has dimension " + target.dimension() + ", not 2");
        }
        if (target.statistics().isEmpty()) {
            throw new IllegalArgumentException(name + " needs a statistic to measure errors by");
        }
        this.name = name;
        this.target = target;
    }

    static List<String> namesOf(List<Landscape> landscapes, Predicate<KnownTarget<?>> test) {
        return landscapes.stream()
                .filter(landscape -> test.test(landscape.target))
                .map(landscape -> landscape.name)
                .toList();
    }

    double[] lowerCorner() {
        return new double[] {target.window().minX(), target.window().minY()};
    }

    double[] upperCorner() {
        return new double[] {target.window().maxX(), target.window().maxY()};
    }

    double[] centre() {
        PlotWindow window = target.window();
        return new double[] {(window.minX() + window.maxX()) / 2, (window.minY() + window.maxY()) / 2};
    }

    /** Returns half the longer side of the target's window. */
    double radius() {
        PlotWindow window = target.window();
        return Math.max(window.maxX() - window.minX(), window.maxY() - window.minY()) / 2;
    }

    CubeReference box() {
        return Reference.uniform(lowerCorner(), upperCorner());
    }

    /** Returns a round normal law on the window, whose standard deviation is this share of its radius. */
    Reference normal(double share) {
        return Reference.normal(centre(), new double[] {share * radius(), share * radius()});
    }

    synchronized Survey survey() {
        if (survey == null) {
            double[][] draws = target.draws(EXACT_DRAWS, 1);
            LogDensity density = target.evaluator();
            double[] sorted = Arrays.stream(draws)
                    .mapToDouble(density::logDensity)
                    .sorted()
                    .toArray();
            // A hair lower, so that a flat density lies inside its contours.
            double[] levels = Arrays.stream(MASSES)
                    .map(mass -> sorted[(int) ((1 - mass) * EXACT_DRAWS)] - 1e-4)
                    .toArray();
            double[] spreads = target.statistics().stream()
                    .mapToDouble(statistic -> spread(statistic, draws))
                    .toArray();
            survey = new Survey(relief(density, levels), spreads, sorted[EXACT_DRAWS - 1]);
        }
        return survey;
    }

    private static double spread(TestStatistic statistic, double[][] draws) {
        return Math.sqrt(Arrays.stream(draws)
                .mapToDouble(x -> Math.pow(statistic.at(x) - statistic.mean(), 2))
                .average()
                .orElseThrow());
    }

    private Relief relief(LogDensity density, double[] levels) {
        double width = 2.3 * radius();
        double left = centre()[0] - width / 2;
        double bottom = centre()[1] - width / 2;
        double floor = levels[0] - DEPTH;
        float[] heights = new float[SIDE * SIDE];
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                double[] x = {left + width * column / (SIDE - 1), bottom + width * row / (SIDE - 1)};
                double height = density.logDensity(x);
                heights[row * SIDE + column] = (float) (height > floor ? height : floor);
            }
        }
        return new Relief(left, bottom, width, SIDE, heights, levels);
    }
}
