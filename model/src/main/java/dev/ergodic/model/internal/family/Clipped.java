package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A family made from another and a range. Its own arguments are those ends of the range that cut something off. */
abstract class Clipped extends Derived {
    private static final Bounds WHOLE = Bounds.integers(Bounds.REAL.lower(), Bounds.REAL.upper());

    /** The ends of a range, each null unless it lies inside the support. */
    record Ends(@Nullable Expr lower, @Nullable Expr upper) {
        static Ends within(Distribution source, String verb, Expr lower, Expr upper) {
            Bounds support = range(source, verb);
            Bounds range;
            try {
                range = support.intersect(lower, upper);
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                        source + ", which is " + support + ", cannot be " + verb + " to that range: " + e.getMessage(),
                        e);
            }
            return new Ends(
                    range.lower().node().equals(support.lower().node()) ? null : range.lower(),
                    range.upper().node().equals(support.upper().node()) ? null : range.upper());
        }

        List<Expr> values() {
            return Stream.of(lower, upper).filter(Objects::nonNull).toList();
        }
    }

    final boolean hasLower;
    final boolean hasUpper;

    Clipped(String verb, Family base, Ends ends, boolean whole) {
        super(
                verb + " " + base.name(),
                base,
                (ends.lower() != null ? 2 : 0) + (ends.upper() != null ? 1 : 0),
                declare(ends, whole));
        hasLower = ends.lower() != null;
        hasUpper = ends.upper() != null;
    }

    private static List<Argument> declare(Ends ends, boolean whole) {
        Constraint domain = whole ? WHOLE : Bounds.REAL;
        return List.of(new Argument("lower bound", domain), new Argument("upper bound", domain))
                .subList(ends.lower() != null ? 0 : 1, ends.upper() != null ? 2 : 1);
    }

    final Expr lower(Expr[] a) {
        return hasLower ? a[own()] : Bounds.REAL.lower();
    }

    final Expr upper(Expr[] a) {
        return hasUpper ? a[a.length - 1] : Bounds.REAL.upper();
    }

    /** Returns {@code x} moved to the nearest point of the range. */
    final double clip(double x, double[] a) {
        double above = hasLower ? Math.max(x, a[own()]) : x;
        return hasUpper ? Math.min(above, a[a.length - 1]) : above;
    }

    /** Returns a point at which the CDF of the base is P(X < x). */
    final Expr justBelow(Expr x, Expr[] a) {
        Bounds support = (Bounds) base.support(baseArguments(a));
        if (support.isDiscrete()) {
            return x.negate().floor().negate().minus(1);
        }
        return support.isContinuous() ? x : x.minus(x.abs().times(0x1p-52).plus(Double.MIN_NORMAL));
    }

    @Override
    public Bounds support(Expr... a) {
        return ((Bounds) base.support(baseArguments(a))).intersect(lower(a), upper(a));
    }
}
