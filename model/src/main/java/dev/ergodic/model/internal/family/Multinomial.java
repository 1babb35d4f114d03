package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.Counts;
import dev.ergodic.model.internal.constraint.RowWise;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** How often each category comes up in independent trials. */
public final class Multinomial extends Family {
    public static final Family BY_PROBABILITIES = new Multinomial("multinomial", false);
    public static final Family BY_LOGITS = new Multinomial("multinomialLogit", true);

    private final boolean logit;

    private Multinomial(String name, boolean logit) {
        super(name, new Argument("trials", Bounds.COUNT), Categorical.chances(logit));
        this.logit = logit;
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        RowWise.requireVectors(shape, name());
        super.checkShape(RowWise.perObservation(shape), a[0]);
        RowWise.requireFit(shape, a[1], arguments().get(1).name(), name());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr logs = RowWise.forEach(Categorical.logProbabilities(a[1], logit), x.shape());
        return a[0].plus(1)
                .logGamma()
                .minus(RowWise.sums(x.plus(1).logGamma()))
                .plus(RowWise.sums(timesOrZero(x, logs)));
    }

    @Override
    public Constraint support(Expr... a) {
        return new Counts(a[0]);
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        int n = RowWise.width(shape);
        for (int row = 0; row < RowWise.count(shape); row++) {
            double[] probabilities = Categorical.probabilities(a[1], row, n, logit);
            double[] upTo = probabilities.clone();
            Arrays.parallelPrefix(upTo, Double::sum);
            double left = RowWise.at(a[0], row);
            for (int k = n - 1; k >= 0; k--) {
                out[row * n + k] = left == 0 ? 0 : Binomial.FAMILY.draw(random, left, probabilities[k] / upTo[k]);
                left -= out[row * n + k];
            }
        }
    }
}
