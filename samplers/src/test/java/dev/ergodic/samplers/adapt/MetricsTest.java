package dev.ergodic.samplers.adapt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Window;
import dev.ergodic.samplers.internal.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest {
    @Test
    void aFixedMetricHasTheRightMomentumCovariance() {
        // The momentum is A⁻ᵀ times a standard normal, so its covariance is the Gram matrix of A⁻¹'s columns.
        Metric metric = Metrics.ofCovariance(new double[][] {{9, 2}, {2, 1}});
        double[] first = new double[2];
        double[] second = new double[2];
        metric.whiten(new double[] {1, 0}, first);
        metric.whiten(new double[] {0, 1}, second);
        assertThat(new double[] {Vectors.dot(first, first), Vectors.dot(first, second), Vectors.dot(second, second)})
                .containsExactly(new double[] {0.2, -0.4, 1.8}, within(1e-12));
        assertThat(metric.covariance()[0]).containsExactly(new double[] {9, 2}, within(1e-12));
    }

    @Test
    void aBadCovarianceIsRefused() {
        assertThatThrownBy(() -> Metrics.ofCovariance(new double[][] {{1, 2}, {2, 1}}))
                .hasMessageContaining("positive definite");
        assertThatThrownBy(() -> Metrics.ofCovariance(new double[][] {{1, 0}, {0.5, 1}}))
                .hasMessageContaining("symmetric");
        assertThatThrownBy(() -> Metrics.ofCovariance(new double[][] {{1, 0}, {Double.NaN, 1}}))
                .hasMessageContaining("finite");
    }

    @Test
    void gradientsGiveAGaussiansCovarianceExactlyFromAFewDraws() {
        KeyedRandom random = new KeyedRandom(1);
        Metric truth = randomMetric(10, 10, random);
        Metric learned = Metrics.dense().fit(window(truth, 25, random), Metric.identity(10));
        for (int i = 0; i < 10; i++) {
            for (int j = 0; j < 10; j++) {
                double unit = Math.sqrt(truth.covariance()[i][i] * truth.covariance()[j][j]);
                assertThat(learned.covariance()[i][j] / unit).isCloseTo(truth.covariance()[i][j] / unit, within(1e-4));
            }
        }
    }

    @Test
    void noDirectionIsInventedForIndependentCoordinates() {
        KeyedRandom random = new KeyedRandom(1);
        Metric truth = randomMetric(200, 0, random);
        Metric learned = Metrics.automatic().fit(window(truth, 40, random), Metric.identity(200));
        assertThat(learned.rank()).isZero();
        assertThat(learned.scale(7)).isCloseTo(truth.scale(7), withinPercentage(1e-8));
    }

    @Test
    void aWindowWithoutAMoveKeepsTheScales() {
        Point still = new Point(new double[2]);
        still.moveTo(new double[] {1, 2}, 0, new double[] {3, 4});
        Metric learned = Metrics.automatic().fit(Window.of(Collections.nCopies(10, still)), Metric.diagonal(5, 6));
        assertThat(learned.covariance()[1]).containsExactly(new double[] {0, 36}, within(1e-9));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 3, 7})
    void theThreeMapsAgree(int rank) {
        KeyedRandom random = new KeyedRandom(rank);
        Metric metric = randomMetric(7, rank, random);
        double[] white = new double[7];
        double[] gradient = new double[7];
        Variates.normals(random, white);
        Variates.normals(random, gradient);
        double[] displacement = new double[7];
        double[] result = new double[7];
        metric.step(new double[7], 1, white, displacement);
        metric.whiten(displacement, result);
        assertThat(result).containsExactly(white, within(1e-10));
        metric.whitenGradient(gradient, result);
        assertThat(Vectors.dot(result, white)).isCloseTo(Vectors.dot(gradient, displacement), within(1e-9));
    }

    private static Metric randomMetric(int dimension, int rank, KeyedRandom random) {
        double[][] directions = new double[rank][dimension];
        Arrays.stream(directions).forEach(row -> Variates.normals(random, row));
        return Metric.lowRank(
                random.doubles(dimension, -3, 3).map(Math::exp).toArray(),
                Rows.orthonormalise(directions),
                random.doubles(rank, -1, 1).map(Math::exp).toArray());
    }

    /** Exact draws, with their gradients, from the Gaussian whose covariance is the metric's. */
    private static Window window(Metric truth, int count, KeyedRandom random) {
        int dimension = truth.dimension();
        double[][] inverseColumns = new double[dimension][dimension];
        for (int i = 0; i < dimension; i++) {
            double[] unit = new double[dimension];
            unit[i] = 1;
            truth.whiten(unit, inverseColumns[i]);
        }
        List<Point> points = new ArrayList<>();
        for (int k = 0; k < count; k++) {
            double[] white = new double[dimension];
            double[] x = new double[dimension];
            Variates.normals(random, white);
            truth.step(new double[dimension], 1, white, x);
            Point point = new Point(x);
            point.moveTo(
                    x,
                    0,
                    Arrays.stream(inverseColumns)
                            .mapToDouble(column -> -Vectors.dot(column, white))
                            .toArray());
            points.add(point);
        }
        return Window.of(points);
    }
}
