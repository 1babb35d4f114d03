package dev.ergodic.model;

import dev.ergodic.core.Variates;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** Another family restricted to a range. Its arguments are those of that family, then the bounds that are finite. */
final class Truncated extends Family {
    private static final int REJECTIONS = 200;

    private final Family base;
    private final boolean hasLower;
    private final boolean hasUpper;

    private Truncated(Family base, boolean hasLower, boolean hasUpper, List<Argument> arguments) {
        super("truncated " + base.name(), arguments.toArray(new Argument[0]));
        this.base = base;
        this.hasLower = hasLower;
        this.hasUpper = hasUpper;
    }

    static Distribution restrict(Distribution whole, Expr lower, Expr upper) {
        if (!whole.family().isUnivariate() || !(whole.support() instanceof Bounds support)) {
            throw new IllegalArgumentException(whole + " is not univariate, so it cannot be truncated");
        }
        Bounds range = support.intersect(lower, upper);
        boolean hasLower = !Bounds.isSame(range.lower(), support.lower());
        boolean hasUpper = !Bounds.isSame(range.upper(), support.upper());
        List<Argument> declared = new ArrayList<>(whole.family().arguments());
        List<Expr> values = new ArrayList<>(whole.arguments());
        if (hasLower) {
            declared.add(real("lower bound"));
            values.add(range.lower());
        }
        if (hasUpper) {
            declared.add(real("upper bound"));
            values.add(range.upper());
        }
        return hasLower || hasUpper
                ? new Truncated(whole.family(), hasLower, hasUpper, declared).of(values.toArray(new Expr[0]))
                : whole;
    }

    private Expr[] baseArguments(Expr[] a) {
        return Arrays.copyOf(a, base.arguments().size());
    }

    @Override
    public Bounds support(Expr... a) {
        return ((Bounds) base.support(baseArguments(a)))
                .intersect(
                        hasLower ? a[base.arguments().size()] : Bounds.REAL.lower(),
                        hasUpper ? a[a.length - 1] : Bounds.REAL.upper());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr density = base.logDensity(x, baseArguments(a));
        return isProper() ? density.minus(logMass(a)) : density;
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logMass(excludedBelow(a), x, a).minus(logMass(a));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logMass(x, hasUpper ? a[a.length - 1] : null, a).minus(logMass(a));
    }

    /** Returns the largest value that is cut off below, if any is. */
    private @Nullable Expr excludedBelow(Expr[] a) {
        if (!hasLower) {
            return null;
        }
        Expr lower = a[base.arguments().size()];
        return support(a).isDiscrete() ? lower.negate().floor().negate().minus(1) : lower;
    }

    private Expr logMass(Expr[] a) {
        return logMass(excludedBelow(a), hasUpper ? a[a.length - 1] : null, a);
    }

    /** Returns log P(from < X ≤ to) under the base family, from whichever tail is smaller. */
    private Expr logMass(@Nullable Expr from, @Nullable Expr to, Expr[] a) {
        Expr[] own = baseArguments(a);
        if (from == null) {
            return base.logCdf(Objects.requireNonNull(to), own);
        }
        Expr above = base.logSurvival(from, own);
        if (to == null) {
            return above;
        }
        Expr below = base.logCdf(to, own);
        return Expr.where(
                below.lessThan(above),
                below.plus(base.logCdf(from, own).minus(below).log1mExp()),
                above.plus(base.logSurvival(to, own).minus(above).log1mExp()));
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        int count = base.arguments().size();
        double[] own = Arrays.copyOf(a, count);
        for (int attempt = 0; attempt < REJECTIONS; attempt++) {
            double x = base.draw(random, own);
            if ((!hasLower || x >= a[count]) && (!hasUpper || x <= a[a.length - 1])) {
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
        long low = rank(range.lower().node().values()[0]);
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

    @Override
    public boolean isProper() {
        return base.isProper();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Truncated that
                && base.equals(that.base)
                && hasLower == that.hasLower
                && hasUpper == that.hasUpper;
    }

    @Override
    public int hashCode() {
        return base.hashCode() * 4 + (hasLower ? 2 : 0) + (hasUpper ? 1 : 0);
    }
}
