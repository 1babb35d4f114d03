package dev.ergodic.samplers.particles;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.diagnostics.SteinDiscrepancy;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;

/** Particles with their gradients, seen through a metric. Whitened arrays are indexed by particle and coordinate. */
record Cloud(List<Point> points, Metric metric) {
    /** Returns the whitened positions, relative to their mean. */
    double[][] whitePositions() {
        int dimension = metric.dimension();
        double[] mean = new double[dimension];
        points.forEach(point -> Vectors.addScaled(mean, 1.0 / points.size(), point.position()));
        double[][] white = new double[points.size()][dimension];
        for (int i = 0; i < white.length; i++) {
            double[] offset = points.get(i).position().clone();
            Vectors.addScaled(offset, -1, mean);
            metric.whiten(offset, white[i]);
        }
        return white;
    }

    double[][] whiteGradients() {
        double[][] white = new double[points.size()][metric.dimension()];
        for (int i = 0; i < white.length; i++) {
            metric.whitenGradient(Objects.requireNonNull(points.get(i).knownGradient()), white[i]);
        }
        return white;
    }

    /** Returns −mean(y·∂log p) along each whitened coordinate. It is 1 under the target, and less for a narrow cloud. */
    double[] spreads() {
        double[][] positions = whitePositions();
        double[][] gradients = whiteGradients();
        double[] spreads = new double[metric.dimension()];
        for (int i = 0; i < positions.length; i++) {
            for (int k = 0; k < spreads.length; k++) {
                spreads[k] -= positions[i][k] * gradients[i][k] / positions.length;
            }
        }
        return spreads;
    }

    /** Returns where the particles would be after these whitened steps. */
    double[][] after(IntFunction<double[]> whiteSteps, double length) {
        double[][] moved = new double[points.size()][metric.dimension()];
        for (int i = 0; i < moved.length; i++) {
            metric.step(points.get(i).position(), length, whiteSteps.apply(i), moved[i]);
        }
        return moved;
    }

    double totalLogDensity() {
        return points.stream().mapToDouble(Point::knownLogDensity).sum();
    }

    SteinDiscrepancy discrepancy() {
        return SteinDiscrepancy.of(whitePositions(), whiteGradients());
    }
}
