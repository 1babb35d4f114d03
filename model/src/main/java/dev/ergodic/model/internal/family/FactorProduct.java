package dev.ergodic.model.internal.family;

import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.constraint.PositiveDefinite;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** The law of L·Lᵀ, where the Cholesky factor L follows another family. */
public final class FactorProduct extends Derived {
    public static final Family LKJ = new FactorProduct("lkj", Lkj.FAMILY, PositiveDefinite.CORRELATION);
    public static final Family WISHART = new FactorProduct("wishart", Wishart.PLAIN, PositiveDefinite.COVARIANCE);
    public static final Family INVERSE_WISHART =
            new FactorProduct("inverseWishart", Wishart.INVERSE, PositiveDefinite.COVARIANCE);

    private final PositiveDefinite matrices;

    private FactorProduct(String name, Family base, PositiveDefinite matrices) {
        super(name, base, matrices, List.of());
        this.matrices = matrices;
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        try {
            base.checkShape(shape, a);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(String.valueOf(e.getMessage()).replace(base.name(), name()), e);
        }
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Mat factor = ((Mat) x).cholesky();
        return base.logDensity(factor, a).minus(matrices.logJacobian(factor));
    }

    @Override
    public Constraint support(Expr... a) {
        return matrices;
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        base.drawAll(random, shape, a, out);
        Mat factor = Vec.of(out).reshape(shape.rows(), shape.columns());
        System.arraycopy(factor.timesOwnTranspose().node().values(), 0, out, 0, out.length);
    }
}
