package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Point;
import dev.ergodic.samplers.internal.Lbfgs;
import java.util.ArrayDeque;
import java.util.Deque;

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

    /** Climbs until several iterations together have gained little, and moves the point to where they began. */
    static void climb(GradientLogDensity density, Point point) {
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
        point.moveTo(withinReach.getFirst());
    }
}
