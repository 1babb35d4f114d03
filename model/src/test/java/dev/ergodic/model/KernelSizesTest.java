package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.Distributions.flat;
import static dev.ergodic.model.ExpressionChecks.assertGradient;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The size of an array decides which kernel works on it, or whether it is spelled out. All must agree. */
class KernelSizesTest {
    private static double[] compiled(double[] x, Function<Vec, Expr> expression) {
        Model model = Model.of(m -> m.record("y", Vec.concat(expression.apply(m.params("x", x.length, flat())))));
        double[] values = new double[model.names().size()];
        model.reporter().report(x, values);
        return Arrays.copyOfRange(values, x.length, values.length);
    }

    private static Mat filled(Vec x, int rows, int columns, long seed) {
        Vec slopes = Vec.of(point(rows * columns, seed));
        return slopes.times(x.get(0)).plus(slopes.reverse().times(x.get(1))).reshape(rows, columns);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void smallArraysMatchTheKernelsThatFoldConstants(int n) {
        List<Function<Vec, Expr>> expressions = List.of(
                Vec::softmax,
                Vec::cumulativeSum,
                x -> x.max().minus(x.min()),
                x -> x.dot(x.reverse().exp()),
                x -> x.sumBy(new int[n], 2),
                x -> x.outer(x.sin()).times(x),
                x -> Mat.identity(n).plusDiagonal(Vec.of(point(n, 1))).times(x),
                x -> Vec.concat(x, Real.of(Double.NEGATIVE_INFINITY))
                        .minus(2000)
                        .logSumExp());
        double[] x = point(n, n);
        for (Function<Vec, Expr> expression : expressions) {
            assertClose(
                    compiled(x, expression), expression.apply(Vec.of(x)).node().values(), 1e-14);
            assertGradient(n, expression);
        }
    }

    @ParameterizedTest
    @CsvSource({"5,7,1", "6,1,5", "9,6,5", "5,7,13", "14,13,15"})
    void productsMatchTheirDefinition(int rows, int inner, int columns) {
        Function<Vec, Expr> product = x -> filled(x, rows, inner, 1).matmul(filled(x, inner, columns, 2));
        double[] x = point(2, 3);
        double[] a = filled(Vec.of(x), rows, inner, 1).node().values();
        double[] b = filled(Vec.of(x), inner, columns, 2).node().values();
        double[] expected = new double[rows * columns];
        for (int i = 0; i < expected.length; i++) {
            for (int k = 0; k < inner; k++) {
                expected[i] += a[i / columns * inner + k] * b[k * columns + i % columns];
            }
        }
        assertClose(compiled(x, product), expected, 1e-13);
        assertGradient(2, product);
    }

    @ParameterizedTest
    @CsvSource({"10,6", "100,7", "100,30", "300,30"})
    void dataMatricesOfAnyShapeHaveGradients(int rows, int columns) {
        Mat data = Vec.of(point(rows * columns, 1)).reshape(rows, columns);
        assertGradient(columns, data::times);
    }

    @Test
    void aLargeMatrixWithNoFactorIsNaN() {
        Function<Vec, Expr> factor = x -> Mat.identity(30)
                .plus(x.get(0))
                .plus(Mat.identity(30).plus(1).lowerTriangle().times(x.get(1)))
                .cholesky()
                .sum();
        assertThat(compiled(new double[] {0.1, 0}, factor)[0]).isFinite();
        assertThat(compiled(new double[] {-0.1, 0}, factor)[0]).isNaN();
        assertThat(compiled(new double[] {0.1, 0.01}, factor)[0]).isNaN();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 1e-25, 1e25, 1e-300, 1e300})
    void aSumOfLogarithmsSurvivesAnyScale(double scale) {
        double[] x = Arrays.stream(point(203, 1)).map(u -> scale * (1.5 + u)).toArray();
        Function<Vec, Expr> sum = v -> v.log().sum();
        assertClose(compiled(x, sum)[0], Arrays.stream(x).map(Math::log).sum(), 1e-13);
        x[40] = 0;
        assertThat(compiled(x, sum)[0]).isEqualTo(Double.NEGATIVE_INFINITY);
        x[40] = -scale;
        x[41] = -scale;
        assertThat(compiled(x, sum)[0]).isNaN();
    }

    @Test
    void aRootIsDroppedOnlyWhereItCannotFail() {
        Vec y = Vec.of(point(20, 1));
        Function<Vec, Vec> variance = x -> y.times(x.get(0)).exp().plus(x.get(1).square());
        ExpressionChecks.assertSame(
                2,
                x -> y.div(variance.apply(x).sqrt())
                        .square()
                        .plus(variance.apply(x).sqrt().log()),
                x -> y.times(y)
                        .times(variance.apply(x).pow(-1))
                        .plus(variance.apply(x).log().div(2)),
                1e-12);
        assertThat(ExpressionChecks.density(
                                1, x -> y.div(x.get(0).plus(y).sqrt()).square())
                        .logDensity(new double[] {-5}))
                .isNaN();
    }
}
