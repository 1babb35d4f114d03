package dev.ergodic.benchmarks.jmh;

import static dev.ergodic.model.Distributions.bernoulliLogit;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;

/** A logistic regression on simulated rows, written by hand as a user would, and as a {@link Model}. */
final class LogisticRows implements MinibatchLogDensity {
    private final double[][] x;
    private final int[] y;

    LogisticRows(int rows, int columns) {
        KeyedRandom random = new KeyedRandom(1);
        x = new double[rows][columns];
        y = new int[rows];
        for (int row = 0; row < rows; row++) {
            Variates.normals(random, x[row]);
            y[row] = random.nextDouble() * (1 + Math.exp(-x[row][0])) < 1 ? 1 : 0;
        }
    }

    Model model() {
        return Model.of(m ->
                m.observe("y", bernoulliLogit(Mat.of(x).times(m.params("x", dimension(), normal(0, 1)))), y));
    }

    @Override
    public int dimension() {
        return x[0].length;
    }

    @Override
    public int rowCount() {
        return x.length;
    }

    @Override
    public double logDensity(double[] b) {
        return logDensityAndGradient(b, new double[b.length]);
    }

    @Override
    public double logDensityAndGradient(double[] b, double[] gradient) {
        double sum = prior(b, gradient);
        for (int row = 0; row < x.length; row++) {
            double logit = addRow(row, 1, b, gradient);
            sum += y[row] * logit - Math.max(logit, 0) - Math.log1p(Math.exp(-Math.abs(logit)));
        }
        return sum;
    }

    @Override
    public void minibatchGradient(double[] b, int[] rows, double[] gradient) {
        prior(b, gradient);
        for (int row : rows) {
            addRow(row, (double) x.length / rows.length, b, gradient);
        }
    }

    private static double prior(double[] b, double[] gradient) {
        double sum = 0;
        for (int j = 0; j < b.length; j++) {
            gradient[j] = -b[j];
            sum -= 0.5 * b[j] * b[j];
        }
        return sum;
    }

    /** Adds a row's weighted gradient, and returns its logit. */
    private double addRow(int row, double weight, double[] b, double[] gradient) {
        double logit = 0;
        for (int j = 0; j < b.length; j++) {
            logit += x[row][j] * b[j];
        }
        double residual = weight * (y[row] - 1 / (1 + Math.exp(-logit)));
        for (int j = 0; j < b.length; j++) {
            gradient[j] += residual * x[row][j];
        }
        return logit;
    }
}
