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
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Divisible;
import dev.ergodic.model.internal.expr.Graphs;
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
    @ValueSource(ints = {40, 127, 128, 639, 640, 896, 897, 1000, 1024, 1025, 2048, 2900, 40_000})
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
    void logisticTermsAndTheirSlopesAreAccurateEverywhere() {
        int rows = 64;
        int[] y = IntStream.range(0, rows).map(i -> i % 2).toArray();
        ModelEvaluator density = Model.of(m -> m.observe("y", bernoulliLogit(m.params("x", rows, flat())), y))
                .evaluator();
        SplittableRandom random = new SplittableRandom(1);
        for (double scale = 1e-3; scale < 1e300; scale *= scale < 1e4 ? 1.1 : 1e10) {
            double[] x = random.doubles(rows, -scale, scale).toArray();
            double value = 0;
            double[] slopes = new double[rows];
            for (int i = 0; i < rows; i++) {
                value -= Math.max(0, (1 - 2 * y[i]) * x[i]) + Math.log1p(Math.exp(-Math.abs(x[i])));
                slopes[i] = y[i] - 1 / (1 + Math.exp(-x[i]));
            }
            assertClose(density.logDensity(x), value, 1e-14);
            assertThat(gradient(density, x)).containsExactly(slopes, within(2e-15));
        }
        double[] certain = Arrays.stream(y)
                .mapToDouble(i -> (i - 0.5) * Double.POSITIVE_INFINITY)
                .toArray();
        assertThat(density.logDensity(certain)).isZero();
        certain[0] = Double.POSITIVE_INFINITY;
        assertThat(density.logDensity(certain)).isEqualTo(Double.NEGATIVE_INFINITY);
        certain[0] = Double.NaN;
        assertThat(density.logDensity(certain)).isNaN();
    }

    @Test
    void aTinySumThatIsMagnifiedKeepsItsRelativeAccuracy() {
        Vec far = Vec.of(new SplittableRandom(1).doubles(200, -60, -50).toArray());
        double sum = Arrays.stream(far.node().values()).map(Math::exp).sum();
        ModelEvaluator logarithm = Model.of(m ->
                        m.factor(far.plus(m.param("x", flat())).softplus().sum().log()))
                .evaluator();
        assertClose(logarithm.logDensity(new double[1]), Math.log(sum), 1e-13);
        assertClose(gradient(logarithm, new double[1])[0], 1, 1e-13);
        Model scaled =
                Model.of(m -> m.factor(far.plus(m.param("x", flat())).softplus().times(1 / sum)));
        assertClose(scaled.evaluator().logDensity(new double[1]), 1, 1e-13);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 1e6})
    void aMultilevelRegressionShrinksToItsGroupsAndEqualsItsLoop(double offset) {
        SplittableRandom random = new SplittableRandom(1);
        int rows = 5000;
        double[][] x = design(random, rows, 2);
        // The last school has no pupils, the one before it has one, and in the first the slope has a constant column.
        int[] school = random.ints(rows, 0, 18).toArray();
        school[7] = 18;
        int[] district = Arrays.stream(school).map(s -> s % 3).toArray();
        double[] z = Arrays.stream(school)
                .mapToDouble(s -> s == 0 ? 1 : random.nextDouble())
                .toArray();
        double[] y = random.doubles(rows, offset, offset + 1).toArray();
        Model model = Model.of(m -> {
            Vec p = m.params("p", 46, flat());
            Vec mean = p.slice(0, 20)
                    .at(school)
                    .minus(p.slice(40, 43).at(district))
                    .plus(p.get(45));
            mean = mean.plus(p.slice(20, 40).at(school).times(Vec.of(z)))
                    .plus(Mat.of(x).times(p.slice(43, 45)));
            m.observe("y", normal(mean, 1), y);
        });
        double[] p = point(46, 1);
        p[45] += offset;
        double value = -0.5 * rows * Math.log(2 * Math.PI);
        for (int i = 0; i < rows; i++) {
            double mean =
                    p[school[i]] - p[40 + district[i]] + p[20 + school[i]] * z[i] + x[i][0] * p[43] + x[i][1] * p[44];
            value -= 0.5 * Math.pow(y[i] - p[45] - mean, 2);
        }
        assertThat(Graphs.order(model.graph().posterior.function)).allMatch(node -> node.size() <= 46);
        assertClose(model.evaluator().logDensity(p), value, 1e-8);
        assertClose(
                gradient(model.evaluator(), p),
                gradient(new CompiledDensity(model.graph().unrewritten()), p),
                1e-6);
    }

    @Test
    void aTallMatrixOfVaryingSlopesIsSummedByColumns() {
        SplittableRandom random = new SplittableRandom(1);
        double[][] x = design(random, 1500, 3);
        int[] group = random.ints(x.length, 0, 4).toArray();
        Model model = Model.of(m -> {
            Mat slopes = m.params("u", 4, 3, flat()).rowsAt(group);
            m.factor(slopes.times(Mat.of(x)).times(m.params("w", 3, flat())).sin());
        });
        double[] p = point(15, 1);
        double value = 0;
        for (int i = 0; i < x.length; i++) {
            double sum = 0;
            for (int j = 0; j < 3; j++) {
                sum += p[3 * group[i] + j] * x[i][j] * p[12 + j];
            }
            value += Math.sin(sum);
        }
        assertThat(Graphs.order(model.graph().posterior.function)).allMatch(node -> node.size() <= x.length);
        assertClose(model.evaluator().logDensity(p), value, 1e-12);
        assertAllOrders(model.evaluator(), p);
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
