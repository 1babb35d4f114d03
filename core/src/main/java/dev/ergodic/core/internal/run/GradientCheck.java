package dev.ergodic.core.internal.run;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import java.util.Locale;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Compares a hand-written gradient with central differences. Kinks, noise and awkward units must never raise a false
 * alarm, so a coordinate fails only where the differences agree with one another, none agrees with the gradient, and
 * that happens at several points.
 */
final class GradientCheck {
    private static final int POINTS = 4;
    private static final int POINTS_TO_FAIL = 2;
    private static final int MOST_COORDINATES = 200;
    private static final double TOLERANCE = 1e-3;
    private static final double[] STEPS = {1e-5, 1e-6, 1e-7, 1e-9, 1e-11, 1e-3, 1e-1};

    private GradientCheck() {}

    static void run(Target<?> target, GradientLogDensity density, double[] start, UniformRandomProvider random) {
        int dimension = start.length;
        int checked = Math.min(dimension, MOST_COORDINATES);
        int[] failures = new int[checked];
        double[] gradient = new double[dimension];
        for (int point = 0; point < POINTS; point++) {
            double[] x = start.clone();
            for (int i = 0; i < dimension; i++) {
                x[i] += 0.1 * (Math.abs(x[i]) + 0.1) * random.nextDouble(-1, 1);
            }
            if (!Double.isFinite(density.logDensityAndGradient(x, gradient))) {
                continue;
            }
            for (int k = 0; k < checked; k++) {
                int i = checked == 1 ? 0 : (int) ((long) k * (dimension - 1) / (checked - 1));
                double slope = contradiction(density, x, i, gradient[i]);
                if (!Double.isNaN(slope) && ++failures[k] == POINTS_TO_FAIL) {
                    String message = String.format(
                            Locale.ROOT,
                            "The gradient with respect to %s is wrong: it is %.6g where finite differences give %.6g."
                                    + " If it is inexact by design, use skipGradientCheck()",
                            target.coordinateName(i),
                            gradient[i],
                            slope);
                    throw new SamplingException(message, 0, 0, x, null);
                }
            }
        }
    }

    /** Returns the slope along a coordinate if it clearly differs from the claimed one, and otherwise NaN. */
    private static double contradiction(LogDensity density, double[] x, int i, double claimed) {
        double centre = x[i];
        double previous = Double.NaN;
        double credible = Double.NaN;
        for (double relativeStep : STEPS) {
            double step = relativeStep * Math.max(1, Math.abs(centre));
            x[i] = centre + step;
            double above = density.logDensity(x);
            x[i] = centre - step;
            double below = density.logDensity(x);
            x[i] = centre;
            double slope = (above - below) / (2 * step);
            double rounding = 16 * Math.ulp(above) / step;
            if (Math.abs(slope - claimed) <= TOLERANCE * Math.abs(slope) && Double.isFinite(slope)) {
                return Double.NaN;
            }
            boolean steady = Math.abs(slope - previous) <= TOLERANCE / 10 * Math.abs(slope) && slope != 0;
            boolean flat = slope == 0 && previous == 0 && relativeStep == STEPS[1];
            if (Double.isNaN(credible) && (steady || flat) && Math.abs(slope - claimed) > rounding) {
                credible = slope;
            }
            previous = slope;
        }
        return credible;
    }
}
