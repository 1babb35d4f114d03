package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** The likelihood of data in which the flagged values are only limits. Its draws are of the uncensored values. */
public final class PartlyCensored extends Derived {
    private final boolean right;

    private PartlyCensored(Family base, boolean right) {
        super(
                (right ? "right" : "left") + "-censored " + base.name(),
                base,
                right,
                List.of(new Argument("flags", Bounds.BINARY)));
        this.right = right;
    }

    public static Distribution of(Distribution source, Expr flags, boolean right) {
        range(source, "censored");
        Require.that(flags.node().isConstant(), "the flags of censoring must be data");
        if (source.family() instanceof PartlyCensored inner) {
            Require.that(
                    flags.times(source.arguments().get(inner.own()))
                            .sum()
                            .node()
                            .is(0),
                    "a value cannot be censored twice: for an interval, use logProbability");
        }
        return new PartlyCensored(source.family(), right).from(source, List.of(flags));
    }

    private Distribution uncensored(Expr[] a) {
        return base instanceof PartlyCensored inner ? inner.uncensored(a) : source(a);
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr tail = right ? uncensored(a).logSurvival(x) : uncensored(a).logCdf(x);
        return Expr.where(a[own()], tail, base.logDensity(x, baseArguments(a)));
    }

    @Override
    public Constraint support(Expr... a) {
        return ((Bounds) base.support(baseArguments(a))).forLimits(a[own()], right);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return drawBase(random, a);
    }
}
