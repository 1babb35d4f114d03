package dev.ergodic.model;

import static dev.ergodic.model.ExpressionChecks.assertAllOrders;
import static dev.ergodic.model.ExpressionChecks.assertSame;
import static dev.ergodic.model.ExpressionChecks.assertValues;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatrixOperationsTest {
    private static final Mat WIDE = Mat.of(new double[][] {{1, 2, 3}, {4, 5, 6}});
    private static final Mat GRID = Covariances.distances(new double[] {0, 1, 2, 3.5});

    private static Mat square(Vec x) {
        return x.slice(0, 9).reshape(3, 3).plusDiagonal(3);
    }

    private static Mat tall(Vec x) {
        return x.slice(6, 12).reshape(3, 2);
    }

    private static Vec vector(Vec x) {
        return x.slice(9, 12);
    }

    private static Real scale(Vec x, int index) {
        return x.get(index).exp();
    }

    private static Named<Function<Vec, Expr>> named(String name, Function<Vec, Expr> expression) {
        return Named.of(name, expression);
    }

    static Stream<Named<Function<Vec, Expr>>> operations() {
        return Stream.of(
                named("cholesky", x -> square(x).timesOwnTranspose().cholesky()),
                named(
                        "solveLower",
                        x -> Vec.concat(
                                square(x).solveLower(vector(x)), square(x).solveLower(tall(x)))),
                named(
                        "solveLowerTransposed",
                        x -> Vec.concat(
                                square(x).solveLowerTransposed(vector(x)),
                                square(x).solveLowerTransposed(tall(x)))),
                named(
                        "solve",
                        x -> Vec.concat(
                                square(x).solve(vector(x)),
                                square(x).solve(tall(x)),
                                square(x).inverse())),
                named(
                        "determinants",
                        x -> Vec.concat(
                                square(x).logDeterminant(), square(x).div(-3).determinant())),
                named(
                        "products",
                        x -> Vec.concat(
                                square(x).matmul(tall(x)),
                                vector(x).outer(x),
                                WIDE.matmul(tall(x)),
                                square(x).quadraticForm(vector(x)))),
                named("kronecker", x -> square(x).kronecker(tall(x))),
                named(
                        "scaling",
                        x -> square(x)
                                .scaleRows(vector(x))
                                .scaleColumns(x.slice(0, 3))
                                .plusDiagonal(vector(x))),
                named(
                        "parts",
                        x -> Vec.concat(
                                square(x).trace(),
                                square(x).lowerTriangle(),
                                tall(x).rowsAt(new int[] {2, 2}),
                                square(x).block(1, 0, 2, 2))),
                named(
                        "sums",
                        x -> Vec.concat(
                                tall(x).rowSums(),
                                tall(x).columnSums(),
                                x.cumulativeSum(),
                                x.differences(),
                                vector(x).sumBy(new int[] {1, 0, 1}, 3))),
                named(
                        "softmax",
                        x -> Vec.concat(
                                x.logSumExp(),
                                x.softmax(),
                                x.logSoftmax(),
                                tall(x).rowLogSoftmax(),
                                x.logAddExp(x.reverse()))),
                named("summaries", x -> Vec.concat(x.max(), x.min(), x.variance(), x.norm())),
                named("squaredExponential", x -> Covariances.squaredExponential(GRID, scale(x, 0), scale(x, 1))),
                named("exponential", x -> Covariances.exponential(GRID, scale(x, 0), scale(x, 1))),
                named("matern32", x -> Covariances.matern32(GRID, scale(x, 0), scale(x, 1))),
                named(
                        "matern52 of free points",
                        x -> Covariances.matern52(Covariances.distances(tall(x)), scale(x, 0), scale(x, 1))),
                named(
                        "rationalQuadratic",
                        x -> Covariances.rationalQuadratic(GRID, scale(x, 0), scale(x, 1), scale(x, 2))),
                named(
                        "periodic",
                        x -> Covariances.periodic(
                                GRID, scale(x, 0), scale(x, 1), scale(x, 2).plus(5))));
    }

    @ParameterizedTest
    @MethodSource("operations")
    void derivativesOfEveryOrderMatchDifferences(Function<Vec, Expr> operation) {
        assertAllOrders(12, operation);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 12, 31})
    void factorsAndSolutionsUndoProducts(int n) {
        Function<Vec, Mat> matrix = x -> x.reshape(n, n).timesOwnTranspose().plusDiagonal(1);
        Function<Vec, Mat> factor = x -> matrix.apply(x).cholesky();
        assertSame(n * n, x -> factor.apply(x).lowerTriangle().timesOwnTranspose(), matrix::apply, 1e-10);
        assertSame(
                n * n,
                x -> factor.apply(x).solveLowerTransposed(factor.apply(x).solveLower(x.slice(0, n))),
                x -> matrix.apply(x).solve(x.slice(0, n)),
                1e-10);
        assertSame(
                n * n,
                x -> factor.apply(x).solveLowerTransposed(factor.apply(x).solveLower(Mat.identity(n))),
                x -> matrix.apply(x).inverse(),
                1e-10);
        assertSame(
                n * n,
                x -> factor.apply(x).diagonal().log().sum().times(2),
                x -> matrix.apply(x).logDeterminant(),
                1e-10);
        assertSame(n * n, x -> matrix.apply(x).solve(matrix.apply(x).times(x.slice(0, n))), x -> x.slice(0, n), 1e-10);
    }

    @Test
    void valuesMatchArithmeticByHand() {
        assertValues(Mat.of(new double[][] {{1, 2}, {3, 4}}).determinant(), -2);
        assertValues(Mat.of(new double[][] {{0, 0, 2}, {3, 0, 0}, {0, -1, 0}}).determinant(), -6);
        assertValues(WIDE.matmul(WIDE.transpose()), 14, 32, 32, 77);
        assertValues(WIDE.block(0, 1, 2, 2), 2, 3, 5, 6);
        assertValues(WIDE.at(new int[] {1, 0}, new int[] {0, 2}), 4, 3);
        assertValues(WIDE.columnSums(), 5, 7, 9);
        assertValues(WIDE.scaleRows(Vec.of(1.0, -1)), 1, 2, 3, -4, -5, -6);
        assertValues(Vec.of(1.0, 10).asRows(1).kronecker(WIDE), 1, 2, 3, 10, 20, 30, 4, 5, 6, 40, 50, 60);
        assertValues(WIDE.flatten().cumulativeSum(), 1, 3, 6, 10, 15, 21);
        assertValues(Vec.concat(WIDE.max(), WIDE.min(), WIDE.variance()), 6, 1, 3.5);
        assertValues(Vec.of(1000, 1000, Double.NEGATIVE_INFINITY).softmax(), 0.5, 0.5, 0);
        assertValues(WIDE.times(1000).rowLogSumExp(), 3000, 6000);
        assertValues(Vec.of(-1000, Double.NEGATIVE_INFINITY).logAddExp(Real.of(-1000)), Math.log(2) - 1000, -1000);
    }

    @Test
    void kernelsMatchTheirFormulas() {
        Mat d = Covariances.distances(Mat.of(new double[][] {{0, 0}}), Mat.of(new double[][] {{0, 0}, {3, 4}}));
        Real sd = Real.of(2);
        Real length = Real.of(5);
        assertValues(Covariances.squaredExponential(d, sd, length), 4, 4 * Math.exp(-0.5));
        assertValues(Covariances.exponential(d, sd, length), 4, 4 / Math.E);
        assertValues(Covariances.matern32(d, sd, length), 4, 4 * (1 + Math.sqrt(3)) * Math.exp(-Math.sqrt(3)));
        assertValues(Covariances.matern52(d, sd, length), 4, 4 * (8.0 / 3 + Math.sqrt(5)) * Math.exp(-Math.sqrt(5)));
        assertValues(Covariances.rationalQuadratic(d, sd, length, Real.of(2)), 4, 4 / (1.25 * 1.25));
        assertValues(Covariances.periodic(d, sd, length, Real.of(10)), 4, 4 * Math.exp(-2.0 / 25));
    }

    @Test
    void mistakesAreNamed() {
        assertThatThrownBy(WIDE::cholesky).hasMessage("a Cholesky factor needs a square matrix, not a 2 x 3 matrix");
        assertThatThrownBy(Mat.of(new double[][] {{1, 2}, {2, 1}})::cholesky)
                .hasMessageEndingWith("not positive definite");
        assertThatThrownBy(Mat.of(new double[][] {{1, 0}, {0.5, 1}})::cholesky).hasMessageEndingWith("not symmetric");
        assertThatThrownBy(() -> Mat.identity(3).solve(WIDE))
                .hasMessage("cannot solve a system with a 3 x 3 matrix for a 2 x 3 matrix");
        assertThatThrownBy(() -> WIDE.block(1, 1, 2, 1)).hasMessageContaining("does not fit a 2 x 3 matrix");
    }
}
