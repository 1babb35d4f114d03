package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import java.util.Arrays;
import java.util.function.DoublePredicate;
import java.util.function.LongPredicate;
import org.apache.commons.rng.UniformRandomProvider;

/** Another family restricted to a range, and normalised again. */
public final class Truncated extends Clipped {
    private static final int REJECTIONS = 200;

    private Truncated(Family base, Ends ends) {
        super("truncated", base, ends, false);
    }

    public static Distribution of(Distribution source, Expr lower, Expr upper) {
        Ends ends = Ends.within(source, "truncated", lower, upper);
        Require.that(
                !(source.family() instanceof PartlyCensored),
                "%s cannot be truncated: truncate before censoring",
                source);
        return ends.values().isEmpty() ? source : new Truncated(source.family(), ends).from(source, ends.values());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr density = base.logDensity(x, baseArguments(a));
        if (!isProper()) {
            return density;
        }
        Expr logMass = logMass(a);
        Expr none = Bounds.REAL.lower();
        // Under a wild scale the two CDFs round to the same number. That must reject the point, not give it +∞.
        return density.minus(
                hasLower && hasUpper ? Expr.where(none.lessThan(logMass), logMass, none.negate()) : logMass);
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
        if (hasLower && hasUpper && base instanceof IntervalMass direct) {
            return direct.logMassBetween(lower(a), upper(a), baseArguments(a));
        }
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
        double lower = range.lower().node().values()[0];
        double upper = range.upper().node().values()[0];
        double target = logProbability + logMass(a).node().values()[0];
        DoublePredicate reaches = x -> logMassUpTo(Real.of(x), a).node().values()[0] >= target;
        if (range.isDiscrete()) {
            // Doubling first, since most such draws are at the lower end.
            long before = (long) Math.ceil(lower) - 1;
            long last = (long) Math.min(upper, 0x1p53);
            long step = 1;
            while (before + step < last && !reaches.test((double) (before + step))) {
                step *= 2;
            }
            return (double) first(before + step / 2, Math.min(before + step, last), k -> reaches.test((double) k));
        }
        return unrank(first(rank(lower) - (range.isContinuous() ? 0 : 1), rank(upper), k -> reaches.test(unrank(k))));
    }

    /** Returns the first number above {@code before} that passes a monotone test, or else {@code last}. */
    private static long first(long before, long last, LongPredicate test) {
        long low = before;
        long high = last;
        while (low + 1 < high) {
            long middle = (low & high) + ((low ^ high) >> 1);
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return high;
    }

    /** Numbers the doubles in order. */
    private static long rank(double x) {
        return x < 0 ? -Double.doubleToLongBits(-x) : Double.doubleToLongBits(x + 0.0);
    }

    private static double unrank(long rank) {
        return rank < 0 ? -Double.longBitsToDouble(-rank) : Double.longBitsToDouble(rank);
    }
}
