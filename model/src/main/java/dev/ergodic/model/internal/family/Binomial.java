package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Sigmoid;
import dev.ergodic.model.internal.expr.Uncommon;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The number of successes in independent trials. */
public final class Binomial extends Family {
    public static final Family FAMILY = new Binomial();

    private Binomial() {
        super("binomial", new Argument("trials", Bounds.COUNT), new Argument("probability", Bounds.PROBABILITY));
    }

    /** Returns u if the probability is logistic(u), whose tails are then worth keeping exact; else null. */
    static @Nullable Expr logOdds(Expr probability) {
        Node node = probability.node();
        return node.operation() == Sigmoid.LOGISTIC ? Expr.of(node.input(0)) : null;
    }

    private static Expr logit(Expr probability) {
        Expr exact = logOdds(probability);
        return exact != null ? exact : logChance(probability, true).minus(logChance(probability, false));
    }

    /** Returns u if the probability is Φ(u), for the same reason; else null. */
    static @Nullable Expr probit(Expr probability) {
        Node node = probability.node();
        return Uncommon.Kind.NORMAL_CDF.made(node) ? Expr.of(node.input(0)) : null;
    }

    private static Expr logChance(Expr probability, boolean ofSuccess) {
        Expr probit = probit(probability);
        if (probit != null) {
            return (ofSuccess ? probit : probit.negate()).logNormalCdf();
        }
        return ofSuccess ? probability.log() : probability.negate().log1p();
    }

    static Expr logChoose(Expr n, Expr k) {
        return n.plus(1)
                .logGamma()
                .minus(k.plus(1).logGamma())
                .minus(n.minus(k).plus(1).logGamma());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr logOdds = logOdds(a[1]);
        if (logOdds != null) {
            return BinomialLogit.FAMILY.logDensity(x, a[0], logOdds);
        }
        return logChoose(a[0], x)
                .plus(timesOrZero(x, logChance(a[1], true)))
                .plus(timesOrZero(a[0].minus(x), logChance(a[1], false)));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.integers(Real.of(0), a[0]);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return CountDraws.binomial(random, a[0], a[1]);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return BinomialLogit.FAMILY.logCdf(x, a[0], logit(a[1]));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return BinomialLogit.FAMILY.logSurvival(x, a[0], logit(a[1]));
    }
}
