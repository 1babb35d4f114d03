package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import java.util.Arrays;

/**
 * One chain's path after warm-up: its start, then a time and a change of velocity for each event. A turn of one
 * coordinate takes two numbers. Entries count only once their step is complete, and never change after that.
 */
final class EventLog {
    /** Marks an event that changed the whole velocity. */
    static final int ALL = -1;

    private static final int MOST_NUMBERS = 1 << 25;

    private final int dimension;
    private double[] numbers = new double[1024];
    private int committed;
    private int length;
    private double duration;

    EventLog(int dimension) {
        this.dimension = dimension;
    }

    /** Begins a step, dropping the entries of one that was cut short. */
    void begin(double[] position, double[] velocity) {
        length = committed;
        if (length == 0) {
            append(position);
            add(0, ALL, velocity);
        }
    }

    /** Notes an event at a time since the step began. */
    void add(double time, int coordinate, double[] velocity) {
        reserve(length + 2);
        numbers[length++] = duration + time;
        numbers[length++] = coordinate;
        if (coordinate == ALL) {
            append(velocity);
        }
    }

    void commit(double stepDuration) {
        committed = length;
        duration += stepDuration;
    }

    /** Returns the path so far, which later events do not change. */
    Skeleton.Path path(Metric metric) {
        return new LoggedPath(numbers, committed, duration, metric);
    }

    void persist(Archive archive, int chain) {
        committed = archive.carry(committed);
        duration = archive.carry(duration);
        reserve(committed);
        archive.carryGrowing("events/" + chain, numbers, committed);
    }

    private void append(double[] vector) {
        reserve(length + dimension);
        System.arraycopy(vector, 0, numbers, length, dimension);
        length += dimension;
    }

    private void reserve(int needed) {
        if (needed > numbers.length) {
            if (needed > MOST_NUMBERS) {
                throw new IllegalStateException("a chain's path has outgrown its limit of 256 MB; ask for fewer draws");
            }
            numbers = Arrays.copyOf(numbers, Math.min(MOST_NUMBERS, 2 * needed));
        }
    }

    private record LoggedPath(double[] numbers, int length, double duration, Metric metric) implements Skeleton.Path {
        @Override
        public void forEachLeg(Skeleton.LegVisitor visitor) {
            int dimension = metric.dimension();
            double[] from = Arrays.copyOf(numbers, dimension);
            double[] to = new double[dimension];
            double[] velocity = new double[dimension];
            int at = dimension;
            while (at < length) {
                double start = numbers[at++];
                int coordinate = (int) numbers[at++];
                if (coordinate == ALL) {
                    System.arraycopy(numbers, at, velocity, 0, dimension);
                    at += dimension;
                } else {
                    velocity[coordinate] = -velocity[coordinate];
                }
                double end = at < length ? numbers[at] : duration;
                metric.step(from, end - start, velocity, to);
                visitor.visit(start, end, from, to);
                Vectors.copy(to, from);
            }
        }
    }
}
