package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Shape;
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

    /** The general loop's work around each draw would cost more than the draw. */
    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        double[] mean = a[0];
        double[] sd = a[1];
        Variates.normals(random, out);
        for (int i = 0; i < out.length; i++) {
            out[i] = mean[mean.length == 1 ? 0 : i] + sd[sd.length == 1 ? 0 : i] * out[i];
        }
    }
}
