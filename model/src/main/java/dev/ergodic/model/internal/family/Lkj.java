package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.CorrelationFactor;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.expr.LogRising;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** The LKJ distribution of the Cholesky factor of a correlation matrix (Lewandowski, Kurowicka and Joe 2009). */
public final class Lkj extends Family {
    public static final Family FAMILY = new Lkj();

    private Lkj() {
        super("lkjCholesky", positive("shape"));
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        CorrelationFactor.SET.freeShape(shape);
        super.checkShape(Shape.SCALAR, a);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        int n = x.shape().rows();
        // Column j has n − 1 − j partial correlations, each a symmetric beta variable stretched to (−1, 1).
        Expr counts = RowWise.constant(Shape.vector(Math.max(0, n - 1)), j -> n - 1 - j);
        Expr logBetas = LogRising.of(counts.minus(1).times(0.5).plus(a[0]), Real.of(0.5))
                .minus(Math.log(Math.PI) / 2);
        Expr powers = RowWise.constant(Shape.vector(n), i -> n - i - 3).plus(a[0].times(2));
        return ((Mat) x)
                .diagonal()
                .log()
                .times(powers)
                .sum()
                .plus(counts.times(logBetas).sum());
    }

    @Override
    public Constraint support(Expr... a) {
        return CorrelationFactor.SET;
    }

    /** Each row is a normal vector, ended by a chi variable and scaled to length one. */
    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        int n = shape.rows();
        Arrays.fill(out, 0);
        for (int i = 0; i < n; i++) {
            double squares = Math.max(Gamma.FAMILY.draw(random, a[0][0] + (n - 1 - i) / 2.0, 0.5), Double.MIN_NORMAL);
            out[i * n + i] = Math.sqrt(squares);
            for (int j = 0; j < i; j++) {
                out[i * n + j] = Variates.normal(random);
                squares += out[i * n + j] * out[i * n + j];
            }
            for (int j = 0; j <= i; j++) {
                out[i * n + j] /= Math.sqrt(squares);
            }
        }
    }
}
