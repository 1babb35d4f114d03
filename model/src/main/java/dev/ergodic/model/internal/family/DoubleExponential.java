package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The Laplace, or double exponential, distribution. */
public final class DoubleExponential extends Symmetric {
    public static final Family FAMILY = new DoubleExponential();

    private DoubleExponential() {
        super("laplace", real("location"), positive("scale"));
    }

    @Override
    Expr standardLogDensity(Expr z, Expr[] a) {
        return z.abs().negate().minus(Math.log(2));
    }

    @Override
    Expr standardLogCdf(Expr z, Expr[] a) {
        return Expr.where(
                z.lessThan(0),
                z.minus(Math.log(2)),
                z.negate().exp().times(-0.5).log1p());
    }

    @Override
    double standardDraw(UniformRandomProvider random, double[] a) {
        return (random.nextBoolean() ? 1 : -1) * Variates.exponential(random);
    }
}
