package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Ranges;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The constraint that every element lies between two bounds, which may be infinite or depend on other parameters. */
public final class Bounds extends Constraint {
    private static final Real ZERO = Real.of(0);
    private static final Real ONE = Real.of(1);
    private static final Real NO_LOWER = Real.of(Double.NEGATIVE_INFINITY);
    private static final Real NO_UPPER = Real.of(Double.POSITIVE_INFINITY);

    /** Every finite number. */
    public static final Bounds REAL = new Bounds(NO_LOWER, NO_UPPER, Kind.CONTINUOUS);
    /** Above zero. */
    public static final Bounds POSITIVE = new Bounds(ZERO, NO_UPPER, Kind.CONTINUOUS, true, true);
    /** Zero or above. */
    public static final Bounds NON_NEGATIVE = new Bounds(ZERO, NO_UPPER, Kind.CONTINUOUS);
    /** From 0 to 1. */
    public static final Bounds PROBABILITY = new Bounds(ZERO, ONE, Kind.CONTINUOUS);
    /** Strictly between 0 and 1. */
    public static final Bounds FRACTION = new Bounds(ZERO, ONE, Kind.CONTINUOUS, true, true);
    /** 0, 1, 2 and so on. */
    public static final Bounds COUNT = new Bounds(ZERO, NO_UPPER, Kind.INTEGER);
    /** 0 or 1. */
    public static final Bounds BINARY = new Bounds(ZERO, ONE, Kind.INTEGER);

    private enum Kind {
        CONTINUOUS,
        INTEGER,
        /** Real, with a mass at some single values. */
        MIXED
    }

    private final Expr lower;
    private final Expr upper;
    private final Kind kind;
    private final boolean openBelow;
    private final boolean openAbove;

    private Bounds(Expr lower, Expr upper, Kind kind) {
        this(lower, upper, kind, false, false);
    }

    private Bounds(Expr lower, Expr upper, Kind kind, boolean openBelow, boolean openAbove) {
        this.lower = lower;
        this.upper = upper;
        this.kind = kind;
        this.openBelow = openBelow;
        this.openAbove = openAbove;
    }

    /** Returns the numbers from {@code lower} to {@code upper}. */
    public static Bounds between(Expr lower, Expr upper) {
        return checked(lower, upper, Kind.CONTINUOUS);
    }

    /** Returns the whole numbers from {@code lower} to {@code upper}. */
    public static Bounds integers(Expr lower, Expr upper) {
        return checked(lower, upper, Kind.INTEGER);
    }

    private static Bounds checked(Expr lower, Expr upper, Kind kind) {
        Node ordered = (kind == Kind.INTEGER ? lower.atMost(upper) : lower.lessThan(upper)).node();
        for (int i = 0; ordered.isConstant() && i < ordered.size(); i++) {
            if (ordered.values()[i] == 0) {
                throw new IllegalArgumentException("a lower bound must be below its upper bound, but they are "
                        + at(lower.node().values(), i) + " and "
                        + at(upper.node().values(), i));
            }
        }
        for (Node bound : List.of(lower.node(), upper.node())) {
            if (!bound.isScalar() && bound.isConstant() && Vectors.firstNonFinite(bound.values()) >= 0) {
                throw new IllegalArgumentException(
                        "only a scalar bound may be infinite: observe the values with no bound separately");
            }
        }
        return new Bounds(lower, upper, kind);
    }

    /** Returns the part of this set from {@code from} to {@code to}. */
    public Bounds intersect(Expr from, Expr to) {
        Expr tighterLower = isInfinite(from) ? lower : hasLower() ? lower.max(from) : from;
        Expr tighterUpper = isInfinite(to) ? upper : hasUpper() ? upper.min(to) : to;
        Require.that(
                !from.node().is(Double.POSITIVE_INFINITY) && !to.node().is(Double.NEGATIVE_INFINITY),
                "a lower bound must be below its upper bound, but they are %s and %s",
                from,
                to);
        checked(tighterLower, tighterUpper, kind);
        boolean keepsLower = isSame(lower, tighterLower);
        boolean keepsUpper = isSame(upper, tighterUpper);
        return new Bounds(
                keepsLower ? lower : tighterLower,
                keepsUpper ? upper : tighterUpper,
                kind,
                openBelow && keepsLower,
                openAbove && keepsUpper);
    }

    /** Returns the smallest range that holds this one and {@code other}. It is discrete if both are. */
    public Bounds span(Bounds other) {
        Expr from = !hasLower() || !other.hasLower()
                ? NO_LOWER
                : isSame(lower, other.lower) ? lower : lower.min(other.lower);
        Expr to = !hasUpper() || !other.hasUpper()
                ? NO_UPPER
                : isSame(upper, other.upper) ? upper : upper.max(other.upper);
        return new Bounds(
                from,
                to,
                kind == other.kind ? kind : Kind.MIXED,
                excludes(from) && other.excludes(from),
                excludes(to) && other.excludes(to));
    }

    /** Returns this range for a law that gives some single real values a mass. No parameter can have such a law. */
    public Bounds withAtoms() {
        return isDiscrete() ? this : new Bounds(lower, upper, Kind.MIXED, openBelow, openAbove);
    }

    /**
     * Returns this range for data whose flagged values are only limits of the truth, from below or from above. A limit
     * may be a time of zero, and may lie beyond a bound that depends on parameters.
     */
    public Bounds forLimits(Expr flags, boolean fromBelow) {
        Expr from = lower;
        Expr to = upper;
        if (fromBelow && !lower.node().isConstant()) {
            from = Expr.where(flags, Real.of(-Double.MAX_VALUE), lower);
        } else if (fromBelow && openBelow) {
            from = lower.minus(flags.times(Double.MIN_VALUE));
        } else if (!fromBelow && !upper.node().isConstant()) {
            to = Expr.where(flags, Real.of(Double.MAX_VALUE), upper);
        }
        return new Bounds(from, to, kind, openBelow, openAbove).withAtoms();
    }

    /** Returns whether no single value has a mass. */
    public boolean isContinuous() {
        return kind == Kind.CONTINUOUS;
    }

    private boolean excludes(Expr end) {
        return end.node().isConstant() && contains(end).node().is(0);
    }

    private static boolean isSame(Expr a, Expr b) {
        return a.node().equals(b.node())
                || (a.node().isConstant()
                        && a.node().isScalar()
                        && b.node().is(a.node().values()[0]));
    }

    private static boolean isInfinite(Expr bound) {
        return bound.node().is(Double.NEGATIVE_INFINITY) || bound.node().is(Double.POSITIVE_INFINITY);
    }

    private static double at(double[] values, int index) {
        return values[values.length == 1 ? 0 : index];
    }

    /** Returns whether the lower bound is finite. */
    public boolean hasLower() {
        return !isInfinite(lower);
    }

    /** Returns whether the upper bound is finite. */
    public boolean hasUpper() {
        return !isInfinite(upper);
    }

    /** Returns the lower bound. */
    public Expr lower() {
        return lower;
    }

    /** Returns the upper bound. */
    public Expr upper() {
        return upper;
    }

    /** Returns whether only whole numbers belong. */
    public boolean isDiscrete() {
        return kind == Kind.INTEGER;
    }

    @Override
    public List<Expr> arguments() {
        return List.of(lower, upper);
    }

    @Override
    public Shape freeShape(Shape shape) {
        Require.that(!isDiscrete(), "a parameter cannot be discrete: sum it out of the model");
        Require.that(
                isContinuous(), "a prior cannot be censored or zero-inflated, since that gives single values a mass");
        return shape;
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        if (hasLower() && hasUpper()) {
            Expr width = upper.minus(lower);
            Expr logJacobian =
                    width.log().minus(free.softplus()).minus(free.negate().softplus());
            Expr stretched = width.node().is(1) ? free.logistic() : width.times(free.logistic());
            return new Mapped(shifted(stretched), logJacobian);
        }
        if (hasLower() || hasUpper()) {
            return new Mapped(hasLower() ? shifted(free.exp()) : upper.minus(free.exp()), free);
        }
        return new Mapped(free, ZERO);
    }

    private Expr shifted(Expr distance) {
        return lower.node().is(0) ? distance : lower.plus(distance);
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        for (int i = 0; i < free.length; i++) {
            double above = hasLower() ? Math.log(value[i] - at(arguments[0], i)) : 0;
            double below = hasUpper() ? Math.log(at(arguments[1], i) - value[i]) : 0;
            free[i] = hasLower() ? above - below : hasUpper() ? below : value[i];
        }
    }

    @Override
    public Expr contains(Expr value) {
        Expr inside = ONE;
        if (hasLower() && !(lower.node().is(0) && !value.node().isConstant() && Ranges.isNonNegative(value.node()))) {
            inside = openBelow ? lower.lessThan(value) : lower.atMost(value);
        }
        if (hasUpper() && !(upper.node().is(1) && Ranges.isFraction(value.node()))) {
            inside = inside.times(openAbove ? value.lessThan(upper) : value.atMost(upper));
        }
        return isDiscrete() ? inside.times(value.atMost(value.floor())) : inside;
    }

    @Override
    @Nullable
    String violation(String name, Expr constant) {
        double[] values = constant.node().values();
        double[] from = (lower.node().isConstant() ? lower : NO_LOWER).node().values();
        double[] to = (upper.node().isConstant() ? upper : NO_UPPER).node().values();
        for (int i = 0; i < values.length && this != REAL; i++) {
            double x = values[i];
            boolean inside =
                    (openBelow ? at(from, i) < x : at(from, i) <= x) && (openAbove ? x < at(to, i) : x <= at(to, i));
            if (!inside || (kind == Kind.INTEGER && x != Math.rint(x))) {
                return new Bounds(element(lower, i), element(upper, i), kind, openBelow, openAbove)
                        .violation(name, constant, i);
            }
        }
        return null;
    }

    private static Expr element(Expr bound, int index) {
        if (!bound.node().isConstant()) {
            return bound;
        }
        double value = at(bound.node().values(), index);
        return Real.of(value == -Double.MIN_VALUE ? 0 : value);
    }

    @Override
    public String toString() {
        String from = (openBelow ? "above " : "at least ") + lower;
        String to = (openAbove ? "below " : "at most ") + upper;
        String range = hasLower() && hasUpper() ? from + " and " + to : hasLower() ? from : hasUpper() ? to : "finite";
        return isDiscrete() ? "a whole number, " + range : range;
    }
}
