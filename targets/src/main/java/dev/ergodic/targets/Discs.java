package dev.ergodic.targets;

import dev.ergodic.core.LogDensity;
import java.util.function.Predicate;
import org.apache.commons.rng.UniformRandomProvider;

/** Uniform laws with hard boundaries. Chains start inside them, since a start outside is of no use. */
final class Discs {
    private static final double SMALL_X = 2;
    private static final double SMALL_Y = 0.5;
    private static final double SMALL_RADIUS_SQUARED = 0.5;

    private Discs() {}

    static KnownTarget<LogDensity> quarter() {
        LogDensity density = uniformOn(x -> x[0] >= 0 && x[1] >= 0 && squaredDistance(x, 0, 0) < 1);
        double mean = 4 / (3 * Math.PI);
        double variance = 0.25 - mean * mean;
        return KnownTarget.builder("quarterDisc", () -> density, (random, x) -> drawSector(random, 1, Math.PI / 2, x))
                .planarMoments(mean, mean, variance, variance, 0.5 / Math.PI - mean * mean)
                .probability("r > 0.9", 0.19, x -> squaredDistance(x, 0, 0) > 0.81)
                .logZ(Math.log(Math.PI / 4))
                .window(new PlotWindow(0, 1, 0, 1))
                .buildTrusted()
                .startingFromExactDraws();
    }

    static KnownTarget<LogDensity> two() {
        LogDensity density = uniformOn(
                x -> squaredDistance(x, 0, 0) < 1 || squaredDistance(x, SMALL_X, SMALL_Y) < SMALL_RADIUS_SQUARED);
        return KnownTarget.builder("twoDiscs", () -> density, Discs::drawFromTwo)
                .planarMoments(2.0 / 3, 1.0 / 6, 79.0 / 72, 19.0 / 72, 2.0 / 9)
                .probability("small disc", 1.0 / 3, x -> x[0] > 1.1)
                .logZ(Math.log(1.5 * Math.PI))
                .window(new PlotWindow(-1, 3, -1, 1.5))
                .buildTrusted()
                .startingFromExactDraws();
    }

    private static LogDensity uniformOn(Predicate<double[]> support) {
        return LogDensity.of(2, x -> support.test(x) ? 0 : Double.NEGATIVE_INFINITY);
    }

    private static double squaredDistance(double[] x, double centreX, double centreY) {
        return (x[0] - centreX) * (x[0] - centreX) + (x[1] - centreY) * (x[1] - centreY);
    }

    private static void drawFromTwo(UniformRandomProvider random, double[] x) {
        boolean small = random.nextInt(3) == 0;
        drawSector(random, small ? SMALL_RADIUS_SQUARED : 1, 2 * Math.PI, x);
        if (small) {
            x[0] += SMALL_X;
            x[1] += SMALL_Y;
        }
    }

    private static void drawSector(UniformRandomProvider random, double radiusSquared, double angle, double[] x) {
        double r = Math.sqrt(radiusSquared * random.nextDouble());
        double theta = angle * random.nextDouble();
        x[0] = r * Math.cos(theta);
        x[1] = r * Math.sin(theta);
    }
}
