package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.constraint.CovarianceFactor;
import dev.ergodic.model.internal.constraint.PositiveDefinite;
import dev.ergodic.model.internal.constraint.RowWise;
import org.apache.commons.rng.UniformRandomProvider;

/** The law of the Cholesky factor of a Wishart or inverse Wishart matrix, given the factor of its scale matrix. */
public final class Wishart extends Family {
    public static final Family PLAIN = new Wishart("wishartCholesky", false);
    public static final Family INVERSE = new Wishart("inverseWishartCholesky", true);

    private final boolean inverse;

    private Wishart(String name, boolean inverse) {
        super(name, positive("degrees of freedom"), new Argument("scale", CovarianceFactor.SET));
        this.inverse = inverse;
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        PositiveDefinite.COVARIANCE.freeShape(shape);
        super.checkShape(Shape.SCALAR, a[0]);
        Require.that(
                shape.equals(a[1].shape()), "the value is %s, but the scale of %s is %s", shape, name(), a[1].shape());
        Require.that(
                !a[0].atMost(shape.rows() - 1).node().is(1),
                "the degrees of freedom of %s must be above %d, but are %s",
                shape,
                shape.rows() - 1,
                a[0]);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Mat factor = (Mat) x;
        Mat scale = (Mat) a[1];
        int n = factor.rows();
        Mat ratio = inverse ? factor.solveLower(scale) : scale.solveLower(factor);
        Expr logMultiGamma = RowWise.constant(Shape.vector(n), i -> -i)
                .plus(a[0])
                .times(0.5)
                .logGamma()
                .sum()
                .plus(n * (n - 1) / 4.0 * Math.log(Math.PI));
        return a[0].times(ratio.diagonal().log().sum().minus(n * Math.log(2) / 2))
                .minus(factor.diagonal().log().sum().times(n + 1))
                .minus(ratio.square().sum().times(0.5))
                .minus(logMultiGamma)
                .plus(PositiveDefinite.COVARIANCE.logJacobian(factor));
    }

    @Override
    public Constraint support(Expr... a) {
        return CovarianceFactor.SET;
    }

    /** Bartlett's decomposition. For the inverse it runs from the last row up, so that the result is triangular. */
    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        int n = shape.rows();
        double[][] rows = new double[n][n];
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < i; j++) {
                rows[i][j] = Variates.normal(random);
            }
            rows[i][i] = Math.sqrt(Gamma.FAMILY.draw(random, (a[0][0] - (inverse ? n - 1 - i : i)) / 2, 0.5));
        }
        Mat unit = inverse ? Mat.of(rows).solveLower(Mat.identity(n)) : Mat.of(rows);
        System.arraycopy(Vec.of(a[1]).reshape(n, n).matmul(unit).node().values(), 0, out, 0, out.length);
    }
}
