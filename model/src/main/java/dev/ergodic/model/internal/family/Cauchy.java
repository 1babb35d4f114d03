package dev.ergodic.model.internal.family;

import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The Cauchy distribution. */
public final class Cauchy extends Symmetric {
    public static final Family FAMILY = new Cauchy();

    private Cauchy() {
        super("cauchy", real("location"), positive("scale"));
    }

    @Override
    Expr standardLogDensity(Expr z, Expr[] a) {
        return z.square().log1p().negate().minus(Math.log(Math.PI));
    }

    @Override
    Expr standardLogCdf(Expr z, Expr[] a) {
        Expr tail = z.abs().reciprocal().atan().div(Math.PI);
        Expr far = Expr.where(z.lessThan(0), tail.log(), tail.negate().log1p());
        return Expr.where(z.abs().lessThan(1), z.atan().div(Math.PI).plus(0.5).log(), far);
    }

    @Override
    double standardDraw(UniformRandomProvider random, double[] a) {
        return Math.tan(Math.PI * (random.nextDouble() - 0.5));
    }
}
