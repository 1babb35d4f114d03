package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;

/** What one chain saw between two meetings of warm-up: moments of all its points, and an even sample of them. */
final class Segment implements Stateful {
    final Moments positions;
    final Moments gradients;
    final Moments logDensities = new Moments(1);
    final double[][] storedPositions;
    final double[][] storedGradients;
    int stored;
    int moves;
    int unstableSteps;
    private final int spacing;
    private final double[] logDensity = new double[1];

    /** Prepares for {@code length} points, of which at most {@code capacity} are stored. */
    Segment(int dimension, boolean withGradients, int length, int capacity) {
        positions = new Moments(dimension);
        gradients = new Moments(withGradients ? dimension : 0);
        spacing = capacity == 0 ? Integer.MAX_VALUE : Math.ceilDiv(length, capacity);
        storedPositions = new double[length / spacing][dimension];
        storedGradients = new double[length / spacing][withGradients ? dimension : 0];
    }

    void add(Point point, boolean moved) {
        moves += moved ? 1 : 0;
        positions.add(point.position());
        logDensity[0] = point.knownLogDensity();
        logDensities.add(logDensity);
        double[] gradient = point.knownGradient();
        if (gradient != null) {
            gradients.add(gradient);
        }
        if (positions.count % spacing == 0 && stored < storedPositions.length) {
            Vectors.copy(point.position(), storedPositions[stored]);
            if (gradient != null) {
                Vectors.copy(gradient, storedGradients[stored]);
            }
            stored++;
        }
    }

    @Override
    public void persist(Archive archive) {
        positions.persist(archive);
        gradients.persist(archive);
        logDensities.persist(archive);
        moves = archive.carry(moves);
        unstableSteps = archive.carry(unstableSteps);
        stored = archive.carry(stored);
        for (int i = 0; i < stored; i++) {
            archive.carry(storedPositions[i]);
            archive.carry(storedGradients[i]);
        }
    }
}
