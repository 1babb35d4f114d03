package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.internal.expr.LogBetaBinomialCdf;
import dev.ergodic.model.internal.expr.LogRising;
import org.apache.commons.rng.UniformRandomProvider;

/** The number of successes in trials whose common probability has a beta distribution. */
public final class BetaBinomial extends Family {
    public static final Family FAMILY = new BetaBinomial();

    private BetaBinomial() {
        super("betaBinomial", new Argument("trials", Bounds.COUNT), positive("alpha"), positive("beta"));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return Binomial.logChoose(a[0], x)
                .plus(LogRising.of(a[1], x))
                .plus(LogRising.of(a[2], a[0].minus(x)))
                .minus(LogRising.of(a[1].plus(a[2]), a[0]));
    }

    @Override
    public Constraint support(Expr... a) {
        return Binomial.FAMILY.support(a);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Binomial.FAMILY.draw(random, a[0], Beta.FAMILY.draw(random, a[1], a[2]));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return LogBetaBinomialCdf.of(x, a[0], a[1], a[2]);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return LogBetaBinomialCdf.of(a[0].minus(x).minus(1), a[0], a[2], a[1]);
    }
}
