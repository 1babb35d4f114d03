package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.family.Censored;
import dev.ergodic.model.internal.family.Elliptical;
import dev.ergodic.model.internal.family.Ordered;
import dev.ergodic.model.internal.family.PartlyCensored;
import dev.ergodic.model.internal.family.Restricted;
import dev.ergodic.model.internal.family.Truncated;
import dev.ergodic.model.internal.family.ZeroInflated;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link Family} with its arguments: a prior, or the law of some data. {@link Distributions} has the usual ones. */
public final class Distribution {
    private static final Expr IMPOSSIBLE = Real.of(Double.NEGATIVE_INFINITY);
    private static final Expr CERTAIN = Real.of(0);
    private static final Expr UNDEFINED = Expr.of(Node.constant(Double.NaN));

    private final Family family;
    private final Expr[] arguments;

    Distribution(Family family, Expr[] arguments) {
        this.family = family;
        this.arguments = arguments;
        List<Family.Argument> declared = family.arguments();
        if (declared.size() != arguments.length) {
            throw new IllegalArgumentException(
                    family.name() + " takes " + declared.size() + " arguments, not " + arguments.length);
        }
        for (int k = 0; k < arguments.length; k++) {
            String violation = violation(
                    declared.get(k).name(), arguments[k], declared.get(k).domain());
            if (violation != null) {
                throw new IllegalArgumentException(family.name() + ": " + violation);
            }
        }
    }

    /** Describes what is wrong with a value that is known already, or returns null. */
    static @Nullable String violation(String name, Expr value, Constraint domain) {
        if (!value.node().isConstant()) {
            return null;
        }
        int nonFinite = Vectors.firstNonFinite(value.node().values());
        return nonFinite >= 0 ? Bounds.REAL.violation(name, value, nonFinite) : domain.violation(name, value);
    }

    /** Returns the family. */
    public Family family() {
        return family;
    }

    /** Returns the arguments, in the order that the family declares. */
    public List<Expr> arguments() {
        return List.of(arguments);
    }

    /** Returns the set of possible values. */
    public Constraint support() {
        return family.support(arguments);
    }

    /**
     * Returns the log density of each independent observation in {@code x}: −∞ outside the support. Under a univariate
     * distribution whose arguments are arrays, a scalar has a density for each of their elements.
     */
    public Expr logDensity(Expr x) {
        Expr value = x;
        for (int k = 0; k < arguments.length && family.isUnivariate(); k++) {
            value = Expr.of(Algebra.broadcast(value.node(), arguments[k].shape()));
        }
        family.checkShape(value.shape(), arguments);
        return guard(support().contains(value), logDensityInside(value), IMPOSSIBLE);
    }

    /** Returns the log density of one number: a {@link Real}, unless the arguments are arrays. */
    public Expr logDensity(double x) {
        return logDensity(Real.of(x));
    }

    /** Returns the log density of each element, under a univariate distribution. */
    public Vec logDensities(Vec x) {
        if (logDensity(x) instanceof Vec each) {
            return each;
        }
        throw new IllegalArgumentException(this + " gives one density for a whole vector: use logDensity");
    }

    /** Returns log P(X ≤ x), for any x. */
    public Expr logCdf(Expr x) {
        return logTail(x, true);
    }

    /** Returns log P(X > x), for any x. */
    public Expr logSurvival(Expr x) {
        return logTail(x, false);
    }

    /** Returns log P(from &lt; X ≤ to), from whichever tail is smaller: the likelihood of a value in an interval. */
    public Expr logProbability(Expr from, Expr to) {
        Expr below = logCdf(to);
        Expr above = logSurvival(from);
        Expr fromBelow = below.lessThan(above);
        Expr outer = Expr.where(fromBelow, below, above);
        Expr inner = Expr.where(fromBelow, logCdf(from), logSurvival(to));
        return Expr.where(
                outer.atMost(inner), IMPOSSIBLE, outer.plus(inner.minus(outer).log1mExp()));
    }

    private Expr logTail(Expr x, boolean lower) {
        if (!(support() instanceof Bounds bounds)) {
            throw new IllegalArgumentException(this + " is not univariate, so it has no CDF");
        }
        Expr point = bounds.isDiscrete() ? x.floor() : x;
        Expr tail = lower ? family.logCdf(point, arguments) : family.logSurvival(point, arguments);
        tail = Expr.of(Algebra.broadcast(tail.node(), x.shape()));
        if (bounds.hasUpper() || x.node().isConstant()) {
            Expr last = bounds.isDiscrete() ? bounds.upper().floor() : bounds.upper();
            tail = unless(x.atLeast(last), lower ? CERTAIN : IMPOSSIBLE, tail);
        }
        if (bounds.hasLower() || x.node().isConstant()) {
            Expr before = bounds.isContinuous() ? x.atMost(bounds.lower()) : point.lessThan(bounds.lower());
            tail = unless(before, lower ? IMPOSSIBLE : CERTAIN, tail);
        }
        return guardArguments(tail);
    }

    private static Expr unless(Expr condition, Expr exception, Expr usual) {
        return condition.sum().node().is(0) ? usual : Expr.where(condition, exception, usual);
    }

    /** Returns this distribution restricted to a range and normalised again. A bound may be infinite. */
    public Distribution truncated(Expr lower, Expr upper) {
        return Truncated.of(this, lower, upper);
    }

    /** Returns this distribution restricted to a range and normalised again. A bound may be infinite. */
    public Distribution truncated(double lower, Expr upper) {
        return truncated(Real.of(lower), upper);
    }

    /** Returns this distribution restricted to a range and normalised again. A bound may be infinite. */
    public Distribution truncated(Expr lower, double upper) {
        return truncated(lower, Real.of(upper));
    }

    /** Returns this distribution restricted to a range and normalised again. A bound may be infinite. */
    public Distribution truncated(double lower, double upper) {
        return truncated(Real.of(lower), Real.of(upper));
    }

    /**
     * Returns this distribution on increasing vectors alone. Its bounds still hold, so {@code halfNormal(1).ordered()}
     * is positive and ordered. With scalar arguments it is the law of sorted draws. Where the elements have different
     * laws, the density is their product, not normalised again, and so prior draws and the evidence are refused.
     */
    public Distribution ordered() {
        return Ordered.of(this);
    }

    /** Returns the law of a value that is recorded as the nearest bound when it falls outside. A bound may be infinite. */
    public Distribution censored(Expr lower, Expr upper) {
        return Censored.of(this, lower, upper);
    }

    /** Returns the law of a value that is recorded as the nearest bound when it falls outside. A bound may be infinite. */
    public Distribution censored(Expr lower, double upper) {
        return censored(lower, Real.of(upper));
    }

    /** Returns the law of a value that is recorded as the nearest bound when it falls outside. A bound may be infinite. */
    public Distribution censored(double lower, Expr upper) {
        return censored(Real.of(lower), upper);
    }

    /** Returns the law of a value that is recorded as the nearest bound when it falls outside. A bound may be infinite. */
    public Distribution censored(double lower, double upper) {
        return censored(Real.of(lower), Real.of(upper));
    }

    /** Returns the law of a value that is zero with the given probability, and else comes from this distribution. */
    public Distribution zeroInflated(Expr probability) {
        return ZeroInflated.of(this, probability);
    }

    /** Returns the law of a value that is zero with the given probability, and else comes from this distribution. */
    public Distribution zeroInflated(double probability) {
        return zeroInflated(Real.of(probability));
    }

    /** Returns the likelihood of data whose flagged values are limits: the truth is known only to exceed them. */
    public Distribution rightCensored(Expr flags) {
        return PartlyCensored.of(this, flags, true);
    }

    /** Returns the likelihood of data whose flagged values are limits: the truth is known only to exceed them. */
    public Distribution rightCensored(int[] flags) {
        return rightCensored(Vec.of(flags));
    }

    /** Returns the likelihood of data whose flagged values are limits: the truth is known only to exceed them. */
    public Distribution rightCensored(boolean[] flags) {
        return rightCensored(ones(flags));
    }

    /** Returns the likelihood of data whose flagged values are limits: the truth is known only to be at most them. */
    public Distribution leftCensored(Expr flags) {
        return PartlyCensored.of(this, flags, false);
    }

    /** Returns the likelihood of data whose flagged values are limits: the truth is known only to be at most them. */
    public Distribution leftCensored(int[] flags) {
        return leftCensored(Vec.of(flags));
    }

    /** Returns the likelihood of data whose flagged values are limits: the truth is known only to be at most them. */
    public Distribution leftCensored(boolean[] flags) {
        return leftCensored(ones(flags));
    }

    private static int[] ones(boolean[] flags) {
        return IntStream.range(0, flags.length).map(i -> flags[i] ? 1 : 0).toArray();
    }

    /**
     * Returns this distribution given that the elements of a vector sum to zero. A normal with scalar arguments is
     * normalised, so its sd may be a parameter; each element then has the sd times √(1 − 1/n). Any other needs constant
     * arguments, and prior draws and the evidence are refused.
     */
    public Distribution sumToZero() {
        return Restricted.sumToZero(this);
    }

    /**
     * Returns the product of this density over the elements that can vary, on the values that meet a constraint, as in
     * {@code flat().restrictedTo(Constraints.SIMPLEX)}. It is not normalised again, even if its arguments are
     * parameters, and so prior draws and the evidence are refused.
     */
    public Distribution restrictedTo(Constraint constraint) {
        return Restricted.of(this, constraint);
    }

    void checkShape(Shape shape) {
        family.checkShape(shape, arguments);
    }

    Expr argument(int index) {
        return arguments[index];
    }

    /** Returns the log density of a value that is known to fit and to lie in the support. */
    Expr logDensityInside(Expr x) {
        Expr density = guardArguments(family.logDensity(x, arguments));
        return family.isUnivariate() ? Expr.of(Algebra.broadcast(density.node(), x.shape())) : density;
    }

    /** Returns the sum of {@link #logDensityInside} at a cost that does not grow with the rows, or else null. */
    @Nullable
    Expr totalLogDensityInside(Expr x) {
        Expr total = family instanceof Elliptical elliptical ? elliptical.totalLogDensity(x, arguments) : null;
        return total == null ? null : guardArguments(total);
    }

    private Expr guardArguments(Expr value) {
        Expr guarded = value;
        for (int k = 0; k < arguments.length; k++) {
            if (!arguments[k].node().isConstant()) {
                Expr valid = family.arguments().get(k).domain().contains(arguments[k]);
                // NaN is added rather than selected, so that the sum over rows can still be rewritten.
                guarded = valid.node().is(1) ? guarded : guarded.plus(Expr.where(all(valid), Real.of(0), UNDEFINED));
            }
        }
        return guarded;
    }

    private static Expr guard(Expr condition, Expr value, Expr otherwise) {
        if (condition.node().is(1)) {
            return value;
        }
        return Expr.where(condition.shape().equals(value.shape()) ? condition : all(condition), value, otherwise);
    }

    private static Expr all(Expr condition) {
        return condition.sum().atLeast(condition.shape().size());
    }

    @Override
    public String toString() {
        return family.name();
    }
}
