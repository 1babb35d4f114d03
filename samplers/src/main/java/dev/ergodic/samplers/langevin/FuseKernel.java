package dev.ergodic.samplers.langevin;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** The particles of one chain of {@link Fuse}. A step works on a copy of them, which replaces them when it is done. */
final class FuseKernel implements Kernel {
    static final double FIRST_DISTANCE = 0.1;

    private final GradientLogDensity density;
    private final Tuning tuning;
    private final RunObserver observer;
    private final int stepsPerDraw;
    private final double[] white;
    private final double[] halfway;
    private final double[] moved;
    private final double[][] whiteGradients;
    private final Swarm lasting;
    private final Swarm working;

    private static final class Swarm {
        final Point[] particles;
        /** Each particle's first half step, from which distance is measured. */
        final double[][] origins;

        boolean launched;
        double farthest = FIRST_DISTANCE;
        double gradientSquares;

        Swarm(int count, int dimension) {
            particles = Stream.generate(() -> new Point(new double[dimension]))
                    .limit(count)
                    .toArray(Point[]::new);
            origins = new double[count][dimension];
        }

        void copyFrom(Swarm other) {
            for (int i = 0; i < particles.length; i++) {
                particles[i].moveTo(other.particles[i]);
                Vectors.copy(other.origins[i], origins[i]);
            }
            launched = other.launched;
            farthest = other.farthest;
            gradientSquares = other.gradientSquares;
        }
    }

    FuseKernel(GradientLogDensity density, Tuning tuning, int particles, int stepsPerDraw) {
        this.density = density;
        this.tuning = tuning;
        observer = RunObserver.of(density);
        this.stepsPerDraw = stepsPerDraw;
        int dimension = density.dimension();
        white = new double[dimension];
        halfway = new double[dimension];
        moved = new double[dimension];
        whiteGradients = new double[particles][dimension];
        lasting = new Swarm(particles, dimension);
        working = new Swarm(particles, dimension);
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        working.copyFrom(lasting);
        for (int i = 0; i < working.particles.length && !lasting.launched; i++) {
            working.particles[i].moveTo(point);
        }
        double size = FIRST_DISTANCE;
        for (int step = 0; step < stepsPerDraw && size > 0; step++) {
            size = advance(random);
        }
        stats.reportTrajectory(stepsPerDraw, Double.NaN);
        if (size > 0) {
            lasting.copyFrom(working);
            point.moveTo(working.particles[0]);
            tuning.setStepSize(size);
            if (observer.active()) {
                observer.populated(
                        Stream.of(lasting.particles).map(Point::position).toArray(double[][]::new), null);
            }
        } else {
            stats.report(LangevinKernel.BLEW_UP);
        }
    }

    @Override
    public void persist(Archive archive) {
        for (int i = 0; i < lasting.particles.length; i++) {
            lasting.particles[i].persist(archive);
            archive.carry(lasting.origins[i]);
        }
        lasting.launched = archive.carry(lasting.launched);
        lasting.farthest = archive.carry(lasting.farthest);
        lasting.gradientSquares = archive.carry(lasting.gradientSquares);
    }

    /** Moves every particle once and returns the step size, or NaN if one has left the support. */
    private double advance(UniformRandomProvider random) {
        Metric metric = tuning.metric();
        int count = working.particles.length;
        for (int i = 0; i < count; i++) {
            metric.whitenGradient(working.particles[i].gradient(density), whiteGradients[i]);
            working.gradientSquares += working.launched ? Vectors.dot(whiteGradients[i], whiteGradients[i]) / count : 0;
        }
        double size =
                working.gradientSquares == 0 ? FIRST_DISTANCE : working.farthest / Math.sqrt(working.gradientSquares);
        double distance = 0;
        for (int i = 0; i < count; i++) {
            Point particle = working.particles[i];
            metric.step(particle.position(), size, whiteGradients[i], halfway);
            Variates.normals(random, white);
            metric.step(halfway, Math.sqrt(2 * size), white, moved);
            particle.moveTo(moved);
            particle.gradient(density);
            if (!Double.isFinite(particle.knownLogDensity())) {
                return Double.NaN;
            }
            if (!working.launched) {
                Vectors.copy(halfway, working.origins[i]);
            }
            Vectors.addScaled(halfway, -1, working.origins[i]);
            metric.whiten(halfway, white);
            distance += Vectors.dot(white, white) / count;
        }
        working.farthest = Math.max(working.farthest, Math.sqrt(distance));
        working.launched = true;
        return size;
    }
}
