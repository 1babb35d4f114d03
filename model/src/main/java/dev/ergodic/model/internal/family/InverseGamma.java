package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The distribution of the reciprocal of a gamma variable. */
public final class InverseGamma extends Family {
    public static final Family FAMILY = new InverseGamma();

    private InverseGamma() {
        super("inverseGamma", positive("shape"), positive("scale"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[0].times(a[1].log())
                .minus(a[0].logGamma())
                .minus(a[0].plus(1).times(x.log()))
                .minus(a[1].div(x));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.POSITIVE;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return 1 / Gamma.FAMILY.draw(random, a);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logUpperGamma(a[1].log().minus(x.log()), a[0]);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return Tails.logLowerGamma(a[1].log().minus(x.log()), a[0]);
    }
}
