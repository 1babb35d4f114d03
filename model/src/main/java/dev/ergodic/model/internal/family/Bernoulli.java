package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import org.apache.commons.rng.UniformRandomProvider;

/** One trial with a given chance of success. */
public final class Bernoulli extends Family {
    public static final Family FAMILY = new Bernoulli();

    private Bernoulli() {
        super("bernoulli", new Argument("probability", Bounds.PROBABILITY));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr probit = Binomial.probit(a[0]);
        if (probit != null) {
            return x.times(2).minus(1).times(probit).logNormalCdf();
        }
        Expr logOdds = Binomial.logOdds(a[0]);
        return logOdds != null
                ? BernoulliLogit.FAMILY.logDensity(x, logOdds)
                : Expr.where(x, a[0].log(), a[0].negate().log1p());
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.BINARY;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return random.nextDouble() < a[0] ? 1 : 0;
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logDensity(Real.of(0), a);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logDensity(Real.of(1), a);
    }
}
