package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import org.apache.commons.rng.UniformRandomProvider;

/** Student's t distribution. */
public final class StudentT extends Symmetric {
    public static final Family FAMILY = new StudentT();

    private StudentT() {
        super("studentT", positive("degrees of freedom"), real("location"), positive("scale"));
    }

    @Override
    Expr standardLogDensity(Expr z, Expr[] a) {
        Expr power = a[0].plus(1).times(0.5);
        Expr constant = power.logGamma()
                .minus(a[0].times(0.5).logGamma())
                .minus(a[0].times(Math.PI).log().times(0.5));
        return constant.minus(power.times(z.square().div(a[0]).log1p()));
    }

    @Override
    Expr standardLogCdf(Expr z, Expr[] a) {
        Expr tail = Tails.beta(a[0].div(a[0].plus(z.square())), a[0].times(0.5), Real.of(0.5))
                .times(0.5);
        // Near zero that argument rounds to 1 and its derivative is singular, but the CDF is a straight line.
        Expr central =
                standardLogDensity(Real.of(0), a).exp().times(z).plus(0.5).log();
        return Expr.where(
                z.abs().lessThan(1e-4),
                central,
                Expr.where(z.lessThan(0), tail.log(), tail.negate().log1p()));
    }

    @Override
    double standardDraw(UniformRandomProvider random, double[] a) {
        return Variates.normal(random) / Math.sqrt(Gamma.FAMILY.draw(random, a[0] / 2, a[0] / 2));
    }
}
