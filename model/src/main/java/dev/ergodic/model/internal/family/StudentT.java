package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.internal.expr.LogRising;
import org.apache.commons.rng.UniformRandomProvider;

/** Student's t distribution. */
public final class StudentT extends Symmetric {
    public static final Family FAMILY = new StudentT();

    private StudentT() {
        super("studentT", positive("degrees of freedom"), real("location"), positive("scale"));
    }

    @Override
    Expr standardLogDensity(Expr z, Expr[] a) {
        Expr constant = LogRising.of(a[0].times(0.5), Real.of(0.5))
                .minus(a[0].times(Math.PI).log().times(0.5));
        return constant.minus(a[0].plus(1).times(0.5).times(z.square().div(a[0]).log1p()));
    }

    @Override
    Expr standardLogCdf(Expr z, Expr[] a) {
        Expr logOdds = a[0].log().minus(z.abs().log().times(2));
        Expr tail = Tails.logLowerBeta(logOdds, a[0].times(0.5), Real.of(0.5)).minus(Math.log(2));
        // At zero the log odds are infinite.
        Expr central = logMeanDensity(z, a).exp().times(z).plus(0.5).log();
        return Expr.where(z.abs().lessThan(NEAR_CENTRE), central, Expr.where(z.lessThan(0), tail, tail.log1mExp()));
    }

    @Override
    double standardDraw(UniformRandomProvider random, double[] a) {
        return Variates.normal(random) / Math.sqrt(Gamma.FAMILY.draw(random, a[0] / 2, a[0] / 2));
    }
}
