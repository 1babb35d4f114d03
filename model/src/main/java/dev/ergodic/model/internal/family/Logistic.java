package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The logistic distribution. */
public final class Logistic extends Symmetric {
    public static final Family FAMILY = new Logistic();

    private Logistic() {
        super("logistic", real("location"), positive("scale"));
    }

    @Override
    Expr standardLogDensity(Expr z, Expr[] a) {
        return z.minus(z.softplus().times(2));
    }

    @Override
    Expr standardLogCdf(Expr z, Expr[] a) {
        return z.negate().softplus().negate();
    }

    @Override
    double standardDraw(UniformRandomProvider random, double[] a) {
        // The odds of a uniform variate exp(−E).
        return -Math.log(Math.expm1(Variates.exponential(random)));
    }
}
