package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.model.internal.expr.Graphs;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The sufficient statistics of a multivariate normal, against the density of each row. */
class SeveralResponsesTest {
    private static Mat data(int rows, int columns, long seed) {
        return Vec.of(point(rows * columns, seed)).reshape(rows, columns);
    }

    private static Model model(Mat y, Function<Mat, Expr> mean) {
        return Model.of(m -> {
            Mat b = m.params("b", 3, y.columns(), flat());
            Vec sd = m.params("sd", y.columns(), halfNormal(1));
            m.observe("y", multiNormal(mean.apply(b), sd.outer(sd).plusDiagonal(sd)), y);
        });
    }

    private static void assertAsWritten(Model model, double tolerance) {
        GradientLogDensity written = new CompiledDensity(model.graph().unrewritten());
        double[] x = point(model.dimension(), 5);
        assertClose(model.evaluator().logDensity(x), written.logDensity(x), tolerance);
        assertClose(gradient(model.evaluator(), x), gradient(written, x), tolerance);
    }

    private static boolean readsEveryRow(Model model, int rows) {
        return Graphs.order(model.graph().posterior.function).stream().anyMatch(node -> node.size() >= rows);
    }

    @ParameterizedTest
    @CsvSource({"200,1", "200,3", "1100,14"})
    void linearMeansCostNothingForEachRow(int rows, int columns) {
        Mat x = data(rows, 3, 2);
        int[] group = new SplittableRandom(3).ints(rows, 0, 3).toArray();
        List<Function<Mat, Expr>> means = List.of(
                b -> b.row(1),
                b -> b.get(0, 0),
                b -> Real.of(0.5),
                b -> b.rowsAt(group),
                b -> x.matmul(b),
                b -> b.row(0).exp().asRows(rows).minus(x.matmul(b).minus(b.rowsAt(group))));
        for (Function<Mat, Expr> mean : means) {
            Model model = model(data(rows, columns, 1), mean);
            assertThat(readsEveryRow(model, rows)).isFalse();
            assertAsWritten(model, 1e-10);
        }
    }

    @ParameterizedTest
    @CsvSource({"70,1", "200,4", "1100,5"})
    void anOuterProductIsTheSameTakenApart(int rows, int columns) {
        Vec x = Vec.of(point(rows, 2));
        Mat y = data(rows, columns, 1);
        List<Function<Mat, Vec>> scores = List.of(
                b -> x, b -> x.times(b.get(0, 0)), b -> x.plus(b.get(0, 0)).sin());
        for (Function<Mat, Vec> score : scores) {
            Model outer = model(y, b -> score.apply(b).outer(b.row(1)));
            Model spelled = model(
                    y, b -> score.apply(b).asColumns(columns).times(b.row(1).asRows(rows)));
            GradientLogDensity written = new CompiledDensity(spelled.graph().unrewritten());
            double[] at = point(outer.dimension(), 5);
            assertClose(outer.evaluator().logDensity(at), written.logDensity(at), 1e-10);
            assertClose(gradient(outer.evaluator(), at), gradient(written, at), 1e-9);
        }
    }

    @Test
    void aLoopOfVectorsIsJoinedByCovariance() {
        Mat y = data(200, 3, 1);
        Model model = Model.of(m -> {
            Mat b = m.params("b", 3, 3, flat());
            Vec sd = m.params("sd", 3, halfNormal(1));
            for (int i = 0; i < y.rows(); i++) {
                Mat covariance = sd.outer(sd).plusDiagonal(i < 3 ? 3 : 1 + i % 2);
                Expr mean = i % 5 == 0 ? b.get(0, 0) : b.row(i % 3);
                Distribution law =
                        i < 170 ? multiNormal(mean, covariance) : multiStudentT(sd.get(i % 2), mean, covariance);
                m.observe("y[" + i + "]", law, y.row(i));
            }
        });
        assertThat(Graphs.order(model.graph().posterior.function)).hasSizeLessThan(300);
        assertAsWritten(model, 1e-10);
    }

    @ParameterizedTest
    @CsvSource({"300,13", "1101,14"})
    void aWideStudentTEqualsTheSumOverItsRows(int rows, int columns) {
        Mat y = data(rows, columns, 1);
        Function<Vec, Distribution> law =
                x -> multiStudentT(Real.of(5), x, x.outer(x).plusDiagonal(x.exp()));
        Model whole = Model.of(m -> m.observe("y", law.apply(m.params("x", columns, flat())), y));
        Model byRow = Model.of(m -> {
            Distribution each = law.apply(m.params("x", columns, flat()));
            for (int i = 0; i < rows; i++) {
                m.factor(each.logDensity(y.row(i)));
            }
        });
        GradientLogDensity written = new CompiledDensity(byRow.graph().unrewritten());
        double[] x = point(columns, 5);
        assertClose(whole.evaluator().logDensity(x), written.logDensity(x), 1e-10);
        assertClose(gradient(whole.evaluator(), x), gradient(written, x), 1e-10);
    }

    @Test
    void otherMeansAreLeftAsTheyAre() {
        Model model = model(data(200, 3, 1), b -> data(200, 3, 2).matmul(b).tanh());
        assertThat(readsEveryRow(model, 200)).isTrue();
        assertAsWritten(model, 1e-10);
    }

    @Test
    void dataFarFromZeroKeepTheirAccuracyAndEveryDerivative() {
        assertAsWritten(model(data(200, 3, 1).plus(1e6), b -> b.row(0).plus(1e6)), 1e-7);
        Model model = model(data(30, 2, 1), b -> b.row(0));
        assertAllOrders(model.evaluator(), point(model.dimension(), 1));
    }

    @Test
    void aFactorOutsideItsDomainIsStillRejected() {
        Model model = Model.of(m ->
                m.observe("y", multiNormalCholesky(0, Mat.identity(2).plus(m.param("above", flat()))), data(30, 2, 1)));
        assertThat(model.evaluator().logDensity(new double[] {0})).isFinite();
        assertThat(model.evaluator().logDensity(new double[] {0.5})).isNaN();
    }
}
