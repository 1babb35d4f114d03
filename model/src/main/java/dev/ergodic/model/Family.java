package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.Node;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * The definition of a kind of distribution. Extend it to add one: the log density is an expression, so every
 * derivative follows from it.
 *
 * <p>A family holds no arguments: each method receives them, in the declared order. It is immutable. By default it is
 * univariate, and applies to each element of a vector or matrix independently.
 */
public abstract class Family {
    /** The name of an argument and the values that it may take. */
    public record Argument(String name, Constraint domain) {}

    private final String name;
    private final List<Argument> arguments;

    /** Declares the name and the arguments. Constants are checked at once; others give a NaN density outside their domain. */
    protected Family(String name, Argument... arguments) {
        this.name = name;
        this.arguments = List.of(arguments);
    }

    /** Declares an argument that may be any finite number. */
    protected static Argument real(String name) {
        return new Argument(name, Bounds.REAL);
    }

    /** Declares an argument that must be above zero. */
    protected static Argument positive(String name) {
        return new Argument(name, Bounds.POSITIVE);
    }

    /** Returns the name to use in messages. */
    public final String name() {
        return name;
    }

    /** Returns the declared arguments. */
    public final List<Argument> arguments() {
        return arguments;
    }

    /** Returns the distribution with the given arguments. */
    public final Distribution of(Expr... values) {
        return new Distribution(this, values.clone());
    }

    /**
     * Returns the normalised log density of each independent observation in {@code x}, which may be assumed to lie in
     * the support. A univariate family may return a scalar that holds for every element.
     */
    public abstract Expr logDensity(Expr x, Expr... a);

    /** Returns the set of possible values. */
    public abstract Constraint support(Expr... a);

    /** Returns one draw from a univariate family. */
    public double draw(UniformRandomProvider random, double... a) {
        throw new UnsupportedOperationException(name + " has no random draws");
    }

    /** Overwrites {@code out} with a draw of the given shape. A multivariate family overrides this. */
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        double[] own = new double[a.length];
        for (int i = 0; i < out.length; i++) {
            for (int k = 0; k < own.length; k++) {
                own[k] = a[k][a[k].length == 1 ? 0 : i];
            }
            out[i] = draw(random, own);
        }
    }

    /**
     * Returns log P(X ≤ x). Truncation and censoring need it. It may assume that x lies in the support and below its
     * upper end.
     */
    public Expr logCdf(Expr x, Expr... a) {
        throw new IllegalArgumentException(name + " has no CDF, so it cannot be truncated or censored");
    }

    /** Returns log P(X > x), on the same terms. Override it where that is more accurate in the upper tail. */
    public Expr logSurvival(Expr x, Expr... a) {
        return logCdf(x, a).log1mExp();
    }

    /** Returns whether the density integrates to one. Prior draws and the evidence need that. */
    public boolean isProper() {
        return true;
    }

    /** Returns whether the family applies element by element. If not, it overrides {@link #checkShape} and {@link #drawAll}. */
    public boolean isUnivariate() {
        return true;
    }

    /**
     * Checks that a value of the given shape fits the arguments.
     *
     * @throws IllegalArgumentException naming both shapes
     */
    public void checkShape(Shape shape, Expr... a) {
        for (int k = 0; k < a.length; k++) {
            if (!a[k].shape().isScalar() && !a[k].shape().equals(shape)) {
                throw new IllegalArgumentException("the value is " + shape + ", but the "
                        + arguments.get(k).name() + " of " + name + " is " + a[k].shape()
                        + ": an argument must be a scalar or have the shape of the value");
            }
        }
    }

    /** Returns a·b, but zero wherever either is zero, as in 0·log 0. */
    protected static Expr timesOrZero(Expr a, Expr b) {
        return Expr.of(Node.of(Logic.TIMES_OR_ZERO, a.node(), b.node()));
    }
}
