package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.samplers.internal.Lbfgs;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Optional;

/**
 * Brings a start that is very far out to within reach of the target's bulk. Out there a target is so stiff that
 * trajectories can crawl for hundreds of iterations. The climb ends well short of the mode, which may lie in the neck of
 * a funnel, and leaves a start that is merely poor where it is.
 */
final class Approach {
    /** The bulk lies about half a nat for each dimension below the mode, so this many is far from it. */
    private static final double FAR_NATS_PER_DIMENSION = 30;

    private static final int PATIENCE = 10;
    private static final int MOST_ITERATIONS = 200;

    private Approach() {}

    /**
     * Climbs until several iterations together have gained little, and moves the point to where they began. If it has
     * moved, returns the scales that the climb saw.
     */
    static Optional<Metric> climb(GradientLogDensity density, Point point) {
        double far = FAR_NATS_PER_DIMENSION * (density.dimension() + 10);
        Lbfgs climb = new Lbfgs(density, point.position());
        Deque<Point> withinReach = new ArrayDeque<>();
        withinReach.add(point);
        for (int made = 0; made < MOST_ITERATIONS && withinReach.size() <= PATIENCE && climb.iterate(); made++) {
            Point reached = new Point(point.position());
            reached.moveTo(climb.point());
            withinReach.add(reached);
            withinReach.removeIf(earlier -> earlier.logDensity(density) < reached.logDensity(density) - far);
        }
        if (withinReach.contains(point)) {
            return Optional.empty();
        }
        point.moveTo(withinReach.getFirst());
        double[] scales = Arrays.stream(climb.variances()).map(Math::sqrt).toArray();
        boolean usable = Arrays.stream(scales).allMatch(scale -> scale > 0 && Double.isFinite(scale));
        return usable ? Optional.of(Metric.diagonal(scales)) : Optional.empty();
    }
}
