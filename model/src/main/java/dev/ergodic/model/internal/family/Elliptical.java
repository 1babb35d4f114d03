package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.constraint.CovarianceFactor;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.LogRising;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.FewerRows;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The multivariate normal and t distributions. Their last arguments are the location and a Cholesky factor. */
public final class Elliptical extends Family {
    private static final Argument FACTOR = new Argument("Cholesky factor", CovarianceFactor.SET);

    public static final Family NORMAL = new Elliptical("multiNormal", real("mean"), FACTOR);
    public static final Family STUDENT_T =
            new Elliptical("multiStudentT", positive("degrees of freedom"), real("location"), FACTOR);

    /** Up to this width, solving column by column is faster. */
    private static final int FEW_COLUMNS = 12;

    private final int location;

    private Elliptical(String name, Argument... arguments) {
        super(name, arguments);
        location = arguments.length - 2;
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        RowWise.requireVectors(shape, name());
        super.checkShape(RowWise.perObservation(shape), Arrays.copyOf(a, location));
        if (!a[location].shape().isScalar()) {
            RowWise.requireFit(shape, a[location], arguments().get(location).name(), name());
        }
        int n = RowWise.width(shape);
        Shape matrix = a[location + 1].shape();
        Require.that(
                RowWise.count(shape) == 0 || matrix.equals(Shape.matrix(n, n)),
                "the value is %s, but the matrix of %s is %s",
                shape,
                name(),
                matrix);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        if (RowWise.count(x.shape()) == 0) {
            return Vec.concat();
        }
        Mat factor = (Mat) a[location + 1];
        Expr distances = distances(x, a[location], factor);
        double half = factor.rows() / 2.0;
        Expr logVolume = logVolume(factor);
        if (location == 0) {
            return distances.times(-0.5).minus(logVolume);
        }
        Expr shape = a[0].times(0.5);
        return LogRising.of(shape, Real.of(half))
                .minus(shape.log().times(half))
                .minus(logVolume)
                .minus(shape.plus(half).times(distances.div(a[0]).log1p()));
    }

    /** Returns the sum of {@link #logDensity} over the rows of data, from sufficient statistics; null if there are none. */
    public @Nullable Expr totalLogDensity(Expr x, Expr... a) {
        if (this != NORMAL || !(x instanceof Mat rows)) {
            return null;
        }
        Node residuals =
                FewerRows.of(rows.minus(RowWise.forEach(a[0], x.shape())).node());
        if (residuals == null) {
            return null;
        }
        Mat factor = (Mat) a[1];
        Real squares = factor.solveLower(((Mat) Expr.of(residuals)).transpose())
                .square()
                .sum();
        return squares.times(-0.5).minus(logVolume(factor).times(rows.rows()));
    }

    private static Real logVolume(Mat factor) {
        return factor.diagonal().log().sum().plus(factor.rows() / 2.0 * Math.log(2 * Math.PI));
    }

    /** Returns the squared Mahalanobis distance of each observation. */
    private static Expr distances(Expr x, Expr location, Mat factor) {
        if (!Columns.isTall(x.shape(), FEW_COLUMNS)) {
            return x instanceof Mat rows
                    ? distancesOfRows(rows, location, factor)
                    : factor.solveLower((Vec) x.minus(location)).square().sum();
        }
        Expr centre = RowWise.forEach(location, x.shape());
        Expr[] white = new Expr[factor.rows()];
        Expr total = Real.of(0);
        for (int i = 0; i < white.length; i++) {
            Expr residual = Columns.of(x, i).minus(Columns.of(centre, i));
            for (int j = 0; j < i; j++) {
                residual = residual.minus(white[j].times(factor.get(i, j)));
            }
            white[i] = residual.div(factor.get(i, i));
            total = total.plus(white[i].square());
        }
        return Expr.of(Algebra.broadcast(total.node(), RowWise.perObservation(x.shape())));
    }

    /** Works with a column for each observation throughout, so that only data is transposed. */
    private static Vec distancesOfRows(Mat rows, Expr location, Mat factor) {
        Mat residuals = location instanceof Vec centre
                ? rows.transpose().minus(centre.asColumns(rows.rows()))
                : rows.minus(location).transpose();
        return factor.solveLower(residuals).square().columnSums();
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.REAL;
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        int n = RowWise.width(shape);
        double[] z = new double[n];
        for (int row = 0; row < RowWise.count(shape); row++) {
            double half = RowWise.at(a[0], row) / 2;
            double scale = location == 0 ? 1 : 1 / Math.sqrt(Gamma.FAMILY.draw(random, half, half));
            for (int i = 0; i < n; i++) {
                z[i] = scale * Variates.normal(random);
                double value = RowWise.at(a[location], row * n + i);
                for (int j = 0; j <= i; j++) {
                    value += a[location + 1][i * n + j] * z[j];
                }
                out[row * n + i] = value;
            }
        }
    }
}
