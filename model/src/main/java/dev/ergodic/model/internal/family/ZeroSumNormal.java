package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.constraint.ZeroSum;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** Independent normal values, given that they sum to zero. The density is per unit of volume within that plane. */
final class ZeroSumNormal extends Family {
    static final Family FAMILY = new ZeroSumNormal();

    private ZeroSumNormal() {
        super("zero-sum normal", positive("sd"));
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        RowWise.requireVectors(shape, name());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Real zero = Real.of(0);
        return RowWise.sums(Normal.FAMILY.logDensity(x, zero, a[0])).minus(Normal.FAMILY.logDensity(zero, zero, a[0]));
    }

    @Override
    public Constraint support(Expr... a) {
        return ZeroSum.SET;
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        Arrays.setAll(out, i -> a[0][0] * Variates.normal(random));
        ZeroSum.centre(shape, out);
    }
}
