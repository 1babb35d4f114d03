package dev.ergodic.samplers.slice;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** One sweep of slice updates. Along each line, distance is measured in widths from the current position. */
final class SliceKernel implements Kernel {
    /** Enough to narrow an interval by a factor of 10⁴⁰. Staying put after so many keeps the chain reversible. */
    static final int MOST_SHRINKS = 200;
    /** The limit is split at random between the two sides, so using up a smaller share than this says nothing. */
    private static final int TELLING_SHARE = 20;

    private static final Incident TOO_WIDE = new Incident(
            "reached the limit on stepping out, which slows mixing but causes no bias.",
            "Raise the width or maxSteps. A density that is flat, and so improper, has the same effect.",
            false);
    static final Incident COLLAPSED = new Incident(
            "shrank a slice down to the current point without finding another.",
            "Check that the density is finite around the chain's position, and is the same each time it is called.",
            false);

    private final LogDensity density;
    private final Tuning tuning;
    private final int maxSteps;
    private final double[] trial;
    private final double[] origin;
    private final double[] direction;
    private final double[] unit;
    private final double[] zero;

    // The line's direction is zero outside these coordinates, so that an update along a coordinate costs O(1).
    private int first;
    private int end;

    SliceKernel(LogDensity density, Tuning tuning, int maxSteps) {
        this.density = density;
        this.tuning = tuning;
        this.maxSteps = maxSteps;
        trial = new double[density.dimension()];
        origin = new double[trial.length];
        direction = new double[trial.length];
        unit = new double[trial.length];
        zero = new double[trial.length];
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        double logDensity = point.logDensity(density);
        Vectors.copy(point.position(), trial);
        for (int axis = 0; axis < trial.length; axis++) {
            chooseLine(axis);
            logDensity = update(logDensity, random, stats);
        }
        point.moveTo(trial, logDensity);
    }

    private void chooseLine(int axis) {
        Metric metric = tuning.metric();
        if (metric.rank() == 0) {
            first = axis;
            end = axis + 1;
            direction[axis] = tuning.stepSize() * metric.scale(axis);
            origin[axis] = trial[axis];
        } else {
            first = 0;
            end = trial.length;
            unit[axis] = 1;
            metric.step(zero, tuning.stepSize(), unit, direction);
            unit[axis] = 0;
            Vectors.copy(trial, origin);
        }
    }

    /** Leaves the new position in {@code trial}, and returns its log density. */
    private double update(double logDensity, UniformRandomProvider random, Stats stats) {
        double level = logDensity - Variates.exponential(random);
        double offset = random.nextDouble();
        int stepsLeft = random.nextInt(maxSteps);
        double left = stepOut(-offset, -1, stepsLeft, level, stats);
        double right = stepOut(1 - offset, 1, maxSteps - 1 - stepsLeft, level, stats);
        for (int shrink = 0; shrink < MOST_SHRINKS; shrink++) {
            double distance = left + (right - left) * random.nextDouble();
            double there = logDensityAt(distance);
            if (there >= level) {
                if (there == logDensity && Arrays.equals(trial, first, end, origin, first, end)) {
                    stats.report(COLLAPSED);
                }
                return there;
            }
            if (distance < 0) {
                left = distance;
            } else {
                right = distance;
            }
        }
        stats.report(COLLAPSED);
        System.arraycopy(origin, first, trial, first, end - first);
        return logDensity;
    }

    private double stepOut(double edge, int outwards, int steps, double level, Stats stats) {
        for (int step = 0; step < steps; step++) {
            if (!(logDensityAt(edge + step * outwards) >= level)) {
                return edge + step * outwards;
            }
        }
        if (steps >= TELLING_SHARE) {
            stats.report(TOO_WIDE);
        }
        return edge + steps * outwards;
    }

    private double logDensityAt(double distance) {
        if (end - first == 1) {
            trial[first] = origin[first] + distance * direction[first];
        } else {
            for (int i = 0; i < trial.length; i++) {
                trial[i] = origin[i] + distance * direction[i];
            }
        }
        return density.logDensity(trial);
    }
}
