package dev.ergodic.samplers.particles;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Target;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;

/** Evaluates the gradient at every particle, on the run's threads. */
final class CloudEvaluator implements Stateful {
    private final Context context;
    private final List<Watch> watches = new ArrayList<>();
    private final List<GradientLogDensity> densities = new ArrayList<>();
    private long nans;

    CloudEvaluator(Target<? extends GradientLogDensity> target, Context context) {
        this.context = context;
        for (int worker = 0; worker < context.threads(); worker++) {
            watches.add(context.newWatch());
            densities.add(watches.get(worker).<GradientLogDensity>wrap(target.evaluator()));
        }
    }

    /** Finds a start for each particle. Particles that coincide would never part, so each is nudged. */
    List<Point> start(int count) {
        return each(count, 0, (i, density) -> {
            Point found = at(context.findStart(i, density, true), density);
            double[] nudged = found.position().clone();
            KeyedRandom random = context.newRandom().rekey(i + 1, 0);
            Arrays.setAll(nudged, k -> nudged[k] + 1e-6 * (nudged[k] == 0 ? 1 : nudged[k]) * Variates.normal(random));
            return orElse(at(nudged, density), found);
        });
    }

    /** Moves the particles. One that would leave the support stays where it is. */
    Cloud move(Cloud cloud, double[][] positions, int iteration) {
        List<Point> points = each(
                positions.length,
                iteration,
                (i, density) -> orElse(at(positions[i], density), cloud.points().get(i)));
        nans += watches.stream().mapToLong(Watch::nans).sum();
        return new Cloud(points, cloud.metric());
    }

    List<Problem> problems() {
        return Watch.nanProblems(nans);
    }

    @Override
    public void persist(Archive archive) {
        nans = archive.carry(nans);
    }

    private List<Point> each(int count, int iteration, BiFunction<Integer, GradientLogDensity, Point> task) {
        Point[] points = new Point[count];
        context.parallel(watches.size(), worker -> {
            watches.get(worker).forgetNans();
            for (int i = worker; i < count; i += watches.size()) {
                try {
                    points[i] = task.apply(i, densities.get(worker));
                } catch (RuntimeException failure) {
                    throw watches.get(worker).failure(failure, i, iteration, new double[0]);
                }
            }
        });
        return List.of(points);
    }

    private static Point at(double[] position, GradientLogDensity density) {
        Point point = new Point(position);
        point.gradient(density);
        return point;
    }

    private static Point orElse(Point point, Point fallback) {
        boolean finite = Double.isFinite(point.knownLogDensity())
                && Vectors.firstNonFinite(Objects.requireNonNull(point.knownGradient())) < 0;
        return finite ? point : fallback;
    }
}
