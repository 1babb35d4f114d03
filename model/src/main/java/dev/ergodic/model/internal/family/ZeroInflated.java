package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** Another family with an extra mass at zero. */
public final class ZeroInflated extends Derived {
    private static final Bounds ZERO = Bounds.integers(Real.of(0), Real.of(0));

    private ZeroInflated(Family base) {
        super(
                "zero-inflated " + base.name(),
                base,
                0,
                List.of(new Argument("probability of zero", Bounds.PROBABILITY)));
    }

    public static Distribution of(Distribution source, Expr probability) {
        Bounds support = range(source, "zero-inflated");
        Require.that(source.family().isProper(), "%s is not normalised, so it cannot be zero-inflated", source);
        Require.that(
                (support.isDiscrete() || support.isContinuous()) && !(source.family() instanceof PartlyCensored),
                "%s cannot be zero-inflated: inflate once, and before censoring",
                source);
        return new ZeroInflated(source.family()).from(source, List.of(probability));
    }

    /** Returns the log probability of an event, given that under the base and whether it holds zero. */
    private Expr mix(Expr holdsZero, Expr underBase, Expr[] a) {
        Expr rest = a[own()].negate().log1p().plus(underBase);
        return Expr.where(holdsZero, a[own()].log().logAddExp(rest), rest);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr isZero = x.abs().atMost(0);
        Expr density = source(a).logDensity(x);
        return support(a).isDiscrete()
                ? mix(isZero, density, a)
                : Expr.where(isZero, a[own()].log(), a[own()].negate().log1p().plus(density));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return mix(x.atLeast(0), source(a).logCdf(x), a);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return mix(x.lessThan(0), source(a).logSurvival(x), a);
    }

    @Override
    public Bounds support(Expr... a) {
        return ((Bounds) base.support(baseArguments(a))).span(ZERO);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return random.nextDouble() < a[own()] ? 0 : drawBase(random, a);
    }
}
