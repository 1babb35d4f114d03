package dev.ergodic.model.internal.family;

import dev.ergodic.core.Require;
import dev.ergodic.core.Variates;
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
import dev.ergodic.model.internal.expr.LogRising;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** The multivariate normal and t distributions. Their last arguments are the location and a Cholesky factor. */
public final class Elliptical extends Family {
    private static final Argument FACTOR = new Argument("Cholesky factor", CovarianceFactor.SET);

    public static final Family NORMAL = new Elliptical("multiNormal", real("mean"), FACTOR);
    public static final Family STUDENT_T =
            new Elliptical("multiStudentT", positive("degrees of freedom"), real("location"), FACTOR);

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
        Expr residuals = x.minus(RowWise.forEach(a[location], x.shape()));
        Expr distances = residuals instanceof Mat rows
                ? factor.solveLower(rows.transpose()).square().columnSums()
                : factor.solveLower((Vec) residuals).square().sum();
        double half = factor.rows() / 2.0;
        Expr logVolume = factor.diagonal().log().sum().plus(half * Math.log(2 * Math.PI));
        if (location == 0) {
            return distances.times(-0.5).minus(logVolume);
        }
        Expr shape = a[0].times(0.5);
        return LogRising.of(shape, Real.of(half))
                .minus(shape.log().times(half))
                .minus(logVolume)
                .minus(shape.plus(half).times(distances.div(a[0]).log1p()));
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
