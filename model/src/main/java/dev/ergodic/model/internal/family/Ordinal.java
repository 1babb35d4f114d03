package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.constraint.Increasing;
import dev.ergodic.model.internal.constraint.RowWise;
import org.apache.commons.rng.UniformRandomProvider;

/** The number of cutpoints that lie below a predictor plus logistic or normal noise. */
public final class Ordinal extends Family {
    public static final Family LOGISTIC = new Ordinal("orderedLogistic", Logistic.FAMILY);
    public static final Family PROBIT = new Ordinal("orderedProbit", Normal.FAMILY);

    private final Family noise;

    private Ordinal(String name, Family noise) {
        super(name, real("predictor"), new Argument("cutpoints", new Increasing(Bounds.REAL)));
        this.noise = noise;
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        super.checkShape(shape, a[0]);
        Require.that(a[1].shape().size() > 0, "%s needs at least one cutpoint", name());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Vec cutpoints = (Vec) a[1];
        int last = cutpoints.length();
        Expr k = x.max(0).min(last);
        Expr below = Categorical.pick(cutpoints, k.minus(1).max(0)).minus(a[0]);
        Expr above = Categorical.pick(cutpoints, k.min(last - 1)).minus(a[0]);
        Real zero = Real.of(0);
        if (noise.equals(Logistic.FAMILY)) {
            // σ(b) − σ(a) = σ(b)·σ(−a)·(1 − exp(a − b)), whose last factor is the same for a whole category.
            Vec logWidths = Vec.concat(zero, cutpoints.differences().negate().log1mExp(), zero);
            return Categorical.pick(logWidths, k)
                    .minus(k.greaterThan(0).times(below.softplus()))
                    .minus(k.lessThan(last).times(above.negate().softplus()));
        }
        Distribution unit = noise.of(zero, Real.of(1));
        Expr inner = Expr.where(
                k.lessThan(last),
                ((Symmetric) noise).logMassBetween(below, above, zero, Real.of(1)),
                unit.logSurvival(below));
        return Expr.where(k.greaterThan(0), inner, unit.logCdf(above));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.integers(Real.of(0), Real.of(a[1].shape().size()));
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double latent = noise.draw(random, RowWise.at(a[0], i), 1);
            out[i] = 0;
            for (double cutpoint : a[1]) {
                out[i] += cutpoint < latent ? 1 : 0;
            }
        }
    }
}
