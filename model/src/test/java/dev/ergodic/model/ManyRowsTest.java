package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertAllOrders;
import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.assertGradient;
import static dev.ergodic.model.DerivativeChecks.gradient;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.Distributions.bernoulliLogit;
import static dev.ergodic.model.Distributions.flat;
import static dev.ergodic.model.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.Divisible;
import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks, folded sums and runs of indices, against plain Java loops that share no code with them. */
class ManyRowsTest {
    private static double[][] design(SplittableRandom random, int rows, int width) {
        double[][] x = new double[rows][];
        Arrays.setAll(x, i -> random.doubles(width, -1, 1).toArray());
        return x;
    }

    private static Model grouped(double[][] x, int[] sorted, int[] tiled, int[] y) {
        return Model.of(m -> {
            Vec b = m.params("b", 7, flat());
            Vec u = m.params("u", 30, flat());
            m.observe("y", bernoulliLogit(Mat.of(x).times(b).plus(u.at(sorted).times(u.at(tiled)))), y);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {815, 816, 1000, 1024, 1025, 2048, 2900, 40_000})
    void aGroupedLogisticRegressionEqualsItsLoop(int rows) {
        SplittableRandom random = new SplittableRandom(rows);
        double[][] x = design(random, rows, 7);
        int[] sorted = random.ints(rows, 0, 30).sorted().toArray();
        int[] tiled = IntStream.range(0, rows).map(i -> i % 30).toArray();
        int[] y = random.ints(rows, 0, 2).toArray();
        double[] p = point(37, rows);
        double value = 0;
        double[] slopes = new double[37];
        for (int i = 0; i < rows; i++) {
            double eta = Vectors.dot(x[i], p) + p[7 + sorted[i]] * p[7 + tiled[i]];
            double residual = y[i] - 1 / (1 + Math.exp(-eta));
            value += y[i] * eta - Math.log1p(Math.exp(eta));
            for (int j = 0; j < 7; j++) {
                slopes[j] += residual * x[i][j];
            }
            slopes[7 + sorted[i]] += residual * p[7 + tiled[i]];
            slopes[7 + tiled[i]] += residual * p[7 + sorted[i]];
        }
        ModelEvaluator density = grouped(x, sorted, tiled, y).evaluator();
        assertClose(density.logDensity(p), value, 1e-12);
        assertClose(gradient(density, p), slopes, 1e-11);
    }

    @Test
    void threadsAndTheOrderOfTheirTasksDoNotChangeTheBits() {
        SplittableRandom random = new SplittableRandom(1);
        int rows = 70_000;
        int[] groups = random.ints(rows, 0, 30).toArray();
        Model model = grouped(
                design(random, rows, 7), groups, groups, random.ints(rows, 0, 2).toArray());
        AtomicInteger tasks = new AtomicInteger();
        ModelEvaluator divided = model.evaluator();
        ((Divisible) divided).useThreads((count, task) -> {
            tasks.set(count);
            IntStream.range(0, count).parallel().forEach(i -> task.accept(count - 1 - i));
        });
        assertThat(gradient(divided, point(37, 1))).isEqualTo(gradient(model.evaluator(), point(37, 1)));
        assertThat(tasks.get()).isGreaterThan(1);
    }

    @Test
    void aSumMayDependOnAnotherSumOverTheSameRows() {
        double[][] x = design(new SplittableRandom(1), 2500, 3);
        Model model = Model.of(m -> {
            Vec eta = Mat.of(x).times(m.params("b", 3, normal(0, 1)));
            m.factor(eta.minus(eta.logSumExp()).times(Mat.of(x).column(1)).tanh());
        });
        double[] b = point(3, 1);
        double logTotal = Math.log(Arrays.stream(x)
                .mapToDouble(row -> Math.exp(Vectors.dot(row, b)))
                .sum());
        double expected = Arrays.stream(x)
                .mapToDouble(row -> Math.tanh((Vectors.dot(row, b) - logTotal) * row[1]))
                .sum();
        assertClose(model.evaluator().logLikelihood(b), expected, 1e-11);
        assertAllOrders(model.evaluator(), b);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-14, 1, 1e200})
    void aSumOfLogarithmsKeepsItsRelativeAccuracyAtAnyScale(double scale) {
        double[] a = new SplittableRandom(1).doubles(2000, 0, scale).toArray();
        Model model = Model.of(
                m -> m.factor(Vec.of(a).times(m.param("s", flat()).exp()).log1p()));
        assertThat(model.evaluator().logDensity(new double[1]))
                .isCloseTo(Arrays.stream(a).map(Math::log1p).sum(), withinPercentage(1e-11));
    }

    @Test
    void addedExponentialsMayBeZero() {
        double[] logWeights = new double[900];
        Arrays.fill(logWeights, 0, 400, Double.NEGATIVE_INFINITY);
        Model model = Model.of(m -> {
            Real x = m.param("x", flat());
            Vec some = Vec.of(logWeights).plus(x);
            m.factor(some.logAddExp(x.square()));
        });
        assertClose(model.evaluator().logDensity(new double[1]), 500 * Math.log(2), 1e-12);
        assertClose(gradient(model.evaluator(), new double[1])[0], 250, 1e-12);
        Model impossible = Model.of(m -> {
            Vec some = Vec.of(logWeights).plus(m.param("x", flat()));
            m.factor(some.logAddExp(some.times(2)));
        });
        assertThat(impossible.evaluator().logDensity(new double[1])).isEqualTo(Double.NEGATIVE_INFINITY);
    }

    @Test
    void aFunctionOfGroupsIgnoresGroupsWithoutRows() {
        SplittableRandom random = new SplittableRandom(1);
        int[] groups = random.ints(200, 0, 2).toArray();
        Vec weights = Vec.of(random.doubles(200).toArray());
        Model model = Model.of(m -> m.factor(
                m.params("u", 3, flat()).at(groups).sqrt().times(weights).sin()));
        assertGradient(model.evaluator(), new double[] {1, 2, -1});
    }
}
