package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.Distributions.flat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Vectors;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The columns of a Hessian share the work that does not depend on their direction. */
class HessianStagesTest {
    private static final int COLUMNS = 5;

    /** The sizes are those of one block, of several, and of arrays that are too long to keep. */
    @ParameterizedTest
    @ValueSource(ints = {40, 3000, 270_000})
    void aLogLinearTermHasItsKnownHessianAtEachNewPoint(int rows) {
        double[] values = point(rows * COLUMNS, 1);
        Mat data = Vec.of(values).reshape(rows, COLUMNS);
        ModelEvaluator density = Model.of(
                        m -> m.factor(data.times(m.params("b", COLUMNS, flat())).exp()))
                .evaluator();
        for (double[] b : new double[][] {point(COLUMNS, 2), new double[COLUMNS], {0, 0, -0.5, 0, 0}}) {
            double[][] expected = new double[COLUMNS][COLUMNS];
            for (int i = 0; i < rows; i++) {
                double[] row = Arrays.copyOfRange(values, i * COLUMNS, (i + 1) * COLUMNS);
                double rate = Math.exp(Vectors.dot(row, b));
                for (int j = 0; j < COLUMNS; j++) {
                    Vectors.addScaled(expected[j], rate * row[j], row);
                }
            }
            double[][] hessian = new double[COLUMNS][COLUMNS];
            density.logDensityAndHessian(b, new double[COLUMNS], hessian);
            for (int j = 0; j < COLUMNS; j++) {
                assertClose(hessian[j], expected[j], 1e-9);
            }
        }
    }

    @Test
    void aZeroCoefficientDoesNotHideAnInfiniteColumn() {
        Mat data = Mat.of(new double[][] {{1, 0}, {2, 1}}).reciprocal();
        assertThat(data.times(Vec.of(3.0, 0)).node().values()).containsExactly(Double.NaN, 1.5);
    }
}
