package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.family.Ordered;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link Family} with its arguments: a prior, or the law of some data. {@link Distributions} has the usual ones. */
public final class Distribution {
    private static final Expr IMPOSSIBLE = Real.of(Double.NEGATIVE_INFINITY);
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

    /** Returns the log density of each independent observation in {@code x}: −∞ outside the support. */
    public Expr logDensity(Expr x) {
        family.checkShape(x.shape(), arguments);
        return guard(support().contains(x), logDensityInside(x), IMPOSSIBLE);
    }

    /** Returns log P(X ≤ x), for x in the support. */
    public Expr logCdf(Expr x) {
        return guardArguments(family.logCdf(x, arguments));
    }

    /** Returns log P(X > x), for x in the support. */
    public Expr logSurvival(Expr x) {
        return guardArguments(family.logSurvival(x, arguments));
    }

    /** Returns this distribution restricted to a range and normalised again. A bound may be infinite. */
    public Distribution truncated(Expr lower, Expr upper) {
        return Truncated.restrict(this, lower, upper);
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
