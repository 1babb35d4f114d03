package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** The law of a value that is recorded as the nearest end of a range whenever it falls outside. */
public final class Censored extends Clipped {
    private Censored(Family base, Ends ends, boolean whole) {
        super("censored", base, ends, whole);
    }

    public static Distribution of(Distribution source, Expr lower, Expr upper) {
        Bounds support = range(source, "censored");
        Ends ends = Ends.within(source, "censored", lower, upper);
        return ends.values().isEmpty()
                ? source
                : new Censored(source.family(), ends, support.isDiscrete()).from(source, ends.values());
    }

    @Override
    public Bounds support(Expr... a) {
        return super.support(a).withAtoms();
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr density = base.logDensity(x, baseArguments(a));
        if (hasUpper) {
            density = Expr.where(x.atLeast(upper(a)), source(a).logSurvival(justBelow(upper(a), a)), density);
        }
        return hasLower ? Expr.where(x.atMost(lower(a)), source(a).logCdf(lower(a)), density) : density;
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return source(a).logCdf(x);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return source(a).logSurvival(x);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return clip(drawBase(random, a), a);
    }
}
