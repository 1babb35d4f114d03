package dev.ergodic.model.internal.family;

import dev.ergodic.core.Require;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** Another family restricted to a range, and normalised again. */
public final class Truncated extends Clipped {
    private static final int REJECTIONS = 200;

    private Truncated(Family base, Ends ends) {
        super("truncated", base, ends, false);
    }

    public static Distribution of(Distribution source, Expr lower, Expr upper) {
        Ends ends = Ends.within(range(source, "truncated"), lower, upper);
        Require.that(
                !(source.family() instanceof PartlyCensored),
                "%s cannot be truncated: truncate before censoring",
                source);
        return ends.values().isEmpty() ? source : new Truncated(source.family(), ends).from(source, ends.values());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr density = base.logDensity(x, baseArguments(a));
        return isProper() ? density.minus(logMass(a)) : density;
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logMassUpTo(x, a).minus(logMass(a));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logMassAbove(x, a).minus(logMass(a));
    }

    private Expr logMassUpTo(Expr x, Expr[] a) {
        return hasLower
                ? source(a).logProbability(justBelow(lower(a), a), x)
                : source(a).logCdf(x);
    }

    private Expr logMassAbove(Expr x, Expr[] a) {
        return hasUpper ? source(a).logProbability(x, upper(a)) : source(a).logSurvival(x);
    }

    private Expr logMass(Expr[] a) {
        return hasUpper ? logMassUpTo(upper(a), a) : logMassAbove(justBelow(lower(a), a), a);
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        for (int attempt = 0; attempt < REJECTIONS; attempt++) {
            double x = drawBase(random, a);
            if (clip(x, a) == x) {
                return x;
            }
        }
        return quantile(
                -Variates.exponential(random),
                Arrays.stream(a).mapToObj(Real::of).toArray(Expr[]::new));
    }

    /** Inverts the CDF by bisection, for a range that is too improbable to hit. */
    private double quantile(double logProbability, Expr[] a) {
        Bounds range = support(a);
        long low = rank(range.lower().node().values()[0]) - (range.isContinuous() ? 0 : 1);
        long high = rank(range.upper().node().values()[0]);
        while (low + 1 < high) {
            long middle = (low & high) + ((low ^ high) >> 1);
            double x = range.isDiscrete() ? Math.floor(unrank(middle)) : unrank(middle);
            if (logCdf(Real.of(x), a).node().values()[0] >= logProbability) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return range.isDiscrete() ? Math.floor(unrank(high)) : unrank(high);
    }

    /** Numbers the doubles in order. */
    private static long rank(double x) {
        return x < 0 ? -Double.doubleToLongBits(-x) : Double.doubleToLongBits(x + 0.0);
    }

    private static double unrank(long rank) {
        return rank < 0 ? -Double.longBitsToDouble(-rank) : Double.longBitsToDouble(rank);
    }
}
