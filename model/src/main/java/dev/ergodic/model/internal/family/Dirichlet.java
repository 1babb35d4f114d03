package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.constraint.Simplex;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** The Dirichlet distribution. */
public final class Dirichlet extends Family {
    public static final Family FAMILY = new Dirichlet();

    private Dirichlet() {
        super("dirichlet", positive("concentration"));
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        RowWise.requireVectors(shape, name());
        if (!a[0].shape().isScalar()) {
            RowWise.requireFit(shape, a[0], "concentration", name());
        }
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        int n = RowWise.width(x.shape());
        Require.that(
                a[0].node().isConstant()
                        || !x.node().isConstant()
                        || Arrays.stream(x.node().values()).noneMatch(v -> v == 0),
                "under a dirichlet whose concentration is a parameter, every observed share must be above 0");
        Expr logNormaliser = a[0].shape().isScalar()
                ? a[0].times(n).logGamma().minus(a[0].logGamma().times(n))
                : RowWise.sums(a[0]).logGamma().minus(RowWise.sums(a[0].logGamma()));
        return RowWise.sums(timesOrZero(RowWise.forEach(a[0].minus(1), x.shape()), x.log()))
                .plus(logNormaliser);
    }

    @Override
    public Constraint support(Expr... a) {
        return Simplex.SET;
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        int n = RowWise.width(shape);
        for (int from = 0; from < out.length; from += n) {
            // In logarithms, since the gamma variates of small concentrations all underflow.
            for (int i = from; i < from + n; i++) {
                double alpha = RowWise.at(a[0], i);
                out[i] = Math.log(Gamma.FAMILY.draw(random, alpha + 1, 1)) - Variates.exponential(random) / alpha;
            }
            double largest = Arrays.stream(out, from, from + n).max().orElseThrow();
            double sum = Arrays.stream(out, from, from + n)
                    .map(v -> Math.exp(v - largest))
                    .sum();
            for (int i = from; i < from + n; i++) {
                out[i] = Math.max(Math.exp(out[i] - largest) / sum, Double.MIN_NORMAL);
            }
        }
    }
}
