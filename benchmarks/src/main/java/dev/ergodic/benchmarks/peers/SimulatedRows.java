package dev.ergodic.benchmarks.peers;

import static dev.ergodic.model.Distributions.bernoulliLogit;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.SplittableRandom;

/** Data for a logistic regression, from the same distribution as those of {@code logistic_rows.stan}. */
final class SimulatedRows {
    static final int COLUMNS = 20;

    private final double[][] x;
    private final int[] y;

    SimulatedRows(int rows) {
        SplittableRandom random = new SplittableRandom(1);
        x = new double[rows][COLUMNS];
        y = new int[rows];
        for (int i = 0; i < rows; i++) {
            double sum = 0;
            for (int j = 0; j < COLUMNS; j++) {
                x[i][j] = random.nextDouble(-1, 1);
                sum += x[i][j];
            }
            y[i] = random.nextDouble() < 1 / (1 + Math.exp(-sum / 4)) ? 1 : 0;
        }
    }

    /** Returns the size of the numbers alone, without the headers of Java's arrays. */
    static long bytes(int rows) {
        return (long) rows * (COLUMNS * Double.BYTES + Integer.BYTES);
    }

    Model model() {
        return Model.of(m -> {
            Real alpha = m.param("alpha", normal(0, 2));
            Vec beta = m.params("beta", COLUMNS, normal(0, 2));
            m.observe("y", bernoulliLogit(Mat.of(x).times(beta).plus(alpha)), y);
        });
    }
}
