package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.ExpressionChecks.assertValues;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.Arrays;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Solutions and determinants of matrices that are not symmetric, and whose rows must be exchanged. */
class LinearSystemsTest {
    /** Returns a matrix that is far from singular, with its large elements one place off the diagonal. */
    private static Mat shifted(Vec x, int n) {
        int[] rows = new int[n];
        Arrays.setAll(rows, i -> (i + 1) % n);
        return x.slice(0, n * n).reshape(n, n).plusDiagonal(n + 1).rowsAt(rows);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 7, 16, 45})
    void valuesMatchEjml(int n) {
        double[] values = point(n * n, n);
        Mat matrix = Vec.of(values).reshape(n, n);
        DMatrixRMaj same = DMatrixRMaj.wrap(n, n, values);
        assertClose(matrix.determinant().node().values()[0] / CommonOps_DDRM.det(same), 1, 1e-10);
        DMatrixRMaj expected = new DMatrixRMaj(n, n);
        CommonOps_DDRM.invert(same, expected);
        assertClose(matrix.inverse().node().values(), expected.data, 1e-9);
        for (int width : new int[] {1, 3}) {
            double[] right = point(n * width, 0);
            expected = new DMatrixRMaj(n, width);
            CommonOps_DDRM.solve(same, DMatrixRMaj.wrap(n, width, right), expected);
            assertClose(matrix.solve(Vec.of(right).reshape(n, width)).node().values(), expected.data, 1e-9);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5})
    void derivativesOfEveryOrderMatchDifferences(int n) {
        ExpressionChecks.assertAllOrders(n * n + 2 * n, x -> {
            Mat matrix = shifted(x, n);
            Mat right = x.slice(n * n, n * n + 2 * n).reshape(n, 2);
            return Vec.concat(
                    matrix.solve(right),
                    matrix.solve(right.column(1)),
                    matrix.inverse(),
                    matrix.logDeterminant(),
                    matrix.div(n + 1).determinant(),
                    shifted(Vec.of(point(n * n, 1)), n).solve(right));
        });
    }

    @Test
    void aTinyLeadingElementCostsNoAccuracy() {
        assertValues(Mat.of(new double[][] {{1e-20, 1}, {1, 1}}).solve(Vec.of(1.0, 2)), 1, 1);
    }

    @Test
    void aSingularMatrixHasDeterminantZeroAndNoSolution() {
        for (double[][] rows : new double[][][] {
            {{0}}, {{1, 2}, {2, 4}}, {{0, 1, 2}, {0, 3, 4}, {0, 5, 7}}, {{1, 2, 3}, {0, 0, 0}, {4, 5, 7}}
        }) {
            Mat matrix = Mat.of(rows);
            assertValues(matrix.determinant(), 0);
            assertThat(matrix.logDeterminant().node().values()).containsExactly(Double.NEGATIVE_INFINITY);
            assertThat(Vectors.firstNonFinite(matrix.inverse().node().values())).isNotNegative();
        }
    }

    @Test
    void aBadPointLeavesNoTrace() {
        Function<Vec, Expr> expression = x -> Vec.concat(
                x.reshape(4, 4).solve(x.slice(0, 4).exp()), x.reshape(4, 4).logDeterminant());
        double[] expected = DerivativeChecks.gradient(ExpressionChecks.density(16, expression), point(16, 1));
        ModelEvaluator density = ExpressionChecks.density(16, expression);
        for (int i = 0; i < 16; i++) {
            double[] bad = point(16, 2);
            bad[i] = Double.NaN;
            assertThat(density.logDensityAndGradient(bad, new double[16])).isNaN();
            assertThat(DerivativeChecks.gradient(density, point(16, 1))).containsExactly(expected);
        }
    }

    @Test
    void oneFactorisationServesEveryUseAndDerivative() {
        Node variable = Node.variable(Shape.matrix(6, 6));
        Mat matrix = (Mat) Expr.of(variable);
        Node total = matrix.solve(matrix.row(0))
                .sum()
                .plus(matrix.inverse().sum())
                .plus(matrix.determinant())
                .node();
        Node[] all = Graphs.merge(Node.join(Derivatives.gradient(total, new Node[] {variable}), total));
        assertThat(Graphs.order(all)).filteredOn(node -> node.size() > 2 * 36).hasSize(1);
    }
}
