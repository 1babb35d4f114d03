package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.internal.expr.LogRising;
import org.apache.commons.rng.UniformRandomProvider;

/** The negative binomial distribution, by its mean μ, or log μ, and a shape φ. Its variance is μ + μ²/φ. */
public final class NegativeBinomial extends Family {
    public static final Family BY_MEAN = new NegativeBinomial("negativeBinomial", positive("mean"), false);
    public static final Family BY_LOG_MEAN = new NegativeBinomial("negativeBinomialLog", real("log mean"), true);

    private final boolean logarithmic;

    private NegativeBinomial(String name, Argument mean, boolean logarithmic) {
        super(name, mean, positive("shape"));
        this.logarithmic = logarithmic;
    }

    private Expr logOdds(Expr[] a) {
        return (logarithmic ? a[0] : a[0].log()).minus(a[1].log());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr logOdds = logOdds(a);
        return LogRising.of(a[1], x)
                .minus(x.plus(1).logGamma())
                .plus(x.times(logOdds))
                .minus(x.plus(a[1]).times(logOdds.softplus()));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.COUNT;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        double mean = logarithmic ? Math.exp(a[0]) : a[0];
        return Poisson.FAMILY.draw(random, mean * Gamma.FAMILY.draw(random, a[1], a[1]));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return Tails.logUpperBeta(logOdds(a), x.plus(1), a[1]);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return x.node().is(0) ? Tails.logAnySuccess(a[1], logOdds(a)) : Tails.logLowerBeta(logOdds(a), x.plus(1), a[1]);
    }
}
