package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;

/** Running means and sums of squared deviations of vectors, by Welford's update, which is safe far from zero. */
final class Moments implements Stateful {
    final double[] mean;
    final double[] squares;
    int count;

    Moments(int dimension) {
        mean = new double[dimension];
        squares = new double[dimension];
    }

    void add(double[] values) {
        double weight = 1.0 / ++count;
        for (int i = 0; i < mean.length; i++) {
            double deviation = values[i] - mean[i];
            mean[i] += weight * deviation;
            squares[i] += (1 - weight) * deviation * deviation;
        }
    }

    void add(Moments other) {
        if (other.count == 0) {
            return;
        }
        double weight = (double) other.count / (count + other.count);
        for (int i = 0; i < mean.length; i++) {
            double deviation = other.mean[i] - mean[i];
            mean[i] += weight * deviation;
            squares[i] += other.squares[i] + count * weight * deviation * deviation;
        }
        count += other.count;
    }

    @Override
    public void persist(Archive archive) {
        count = archive.carry(count);
        archive.carry(mean);
        archive.carry(squares);
    }
}
