package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The normal distribution. */
public final class Normal extends Symmetric {
    public static final Family FAMILY = new Normal();

    private Normal() {
        super("normal", real("mean"), positive("sd"));
    }

    @Override
    Expr standardLogDensity(Expr z, Expr[] a) {
        return z.square().times(-0.5).minus(0.5 * Math.log(2 * Math.PI));
    }

    @Override
    Expr standardLogCdf(Expr z, Expr[] a) {
        return z.logNormalCdf();
    }

    @Override
    double standardDraw(UniformRandomProvider random, double[] a) {
        return Variates.normal(random);
    }
}
