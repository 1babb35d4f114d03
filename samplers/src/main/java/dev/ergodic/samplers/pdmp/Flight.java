package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Archive;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/** A process in motion during one step. Nothing of it lasts unless the step reaches {@link #land}. */
final class Flight {
    final double[] position;
    final double[] velocity;

    private final int chain;
    private final Motion motion;
    private final Tuning tuning;
    private final RunObserver observer;
    private final boolean keepsPath;
    private final EventLog log;
    private final double[] lastingVelocity;
    private final double[] moved;
    private boolean launched;
    private double time;
    private int events;

    Flight(int chain, Motion motion, Tuning tuning, RunObserver observer, boolean keepsPath) {
        this.keepsPath = keepsPath;
        this.chain = chain;
        this.motion = motion;
        this.tuning = tuning;
        this.observer = observer;
        int dimension = tuning.metric().dimension();
        log = new EventLog(dimension);
        position = new double[dimension];
        velocity = new double[dimension];
        lastingVelocity = new double[dimension];
        moved = new double[dimension];
    }

    void takeOff(Point point, UniformRandomProvider random) {
        Vectors.copy(point.position(), position);
        Vectors.copy(lastingVelocity, velocity);
        if (!launched) {
            motion.drawVelocity(random, velocity);
        }
        time = 0;
        events = 0;
        if (logging()) {
            log.begin(position, velocity);
        }
    }

    void fly(double duration) {
        tuning.metric().step(position, duration, velocity, moved);
        observer.travelled(position, moved);
        Vectors.copy(moved, position);
        time += duration;
    }

    double rate(double[] whiteGradient) {
        return motion.rate(velocity, whiteGradient);
    }

    void bounce(double[] whiteGradient, double share) {
        note(motion.bounce(velocity, whiteGradient, share));
    }

    void refresh(UniformRandomProvider random) {
        motion.drawVelocity(random, velocity);
        note(EventLog.ALL);
    }

    /** Makes the step last. The caller moves the chain's point. */
    void land(Stats stats) {
        Vectors.copy(velocity, lastingVelocity);
        launched = true;
        stats.reportTrajectory(events, Double.NaN);
        if (logging()) {
            log.commit(time);
        }
    }

    Skeleton.Path path() {
        return log.path(tuning.metric());
    }

    void persist(Archive archive) {
        launched = archive.carry(launched);
        archive.carry(lastingVelocity);
        log.persist(archive, chain);
    }

    private void note(int coordinate) {
        events++;
        if (logging()) {
            log.add(time, coordinate, velocity);
        }
    }

    private boolean logging() {
        return keepsPath && tuning.phase() == Tuning.Phase.SAMPLING;
    }
}
