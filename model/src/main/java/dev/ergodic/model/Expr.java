package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.Node;

/**
 * An immutable expression of parameters and data: a {@link Real}, a {@link Vec} or a {@link Mat}.
 *
 * <p>Arithmetic and functions work element by element. Two operands must have the same shape, unless one is a scalar.
 * An expression has no value until a sampler evaluates the model, so branch with {@link #where}.
 */
public sealed interface Expr permits TypedExpr {
    /** Returns {@code then} where {@code condition} is not zero, else {@code otherwise}. The unused branch may be NaN. */
    static Expr where(Expr condition, Expr then, Expr otherwise) {
        return of(Node.of(Logic.WHERE, condition.node(), then.node(), otherwise.node()));
    }

    /** Wraps a node of the internal graph. Models have no need of this. */
    static Expr of(Node node) {
        return switch (node.shape().rank()) {
            case 0 -> new Real(node);
            case 1 -> new Vec(node);
            default -> new Mat(node);
        };
    }

    /** Returns the node of the internal graph. Models have no need of this. */
    Node node();

    /** Returns the shape. */
    Shape shape();

    /** Returns the sum of the elements. */
    Real sum();

    /** Returns log Σ exp(x) over the elements, without overflow. */
    Real logSumExp();

    /** Returns log(exp(x) + exp(other)) for each pair, without overflow. */
    Expr logAddExp(Expr other);

    /** Returns the sum. */
    Expr plus(Expr other);

    /** Returns the sum. */
    Expr plus(double other);

    /** Returns the difference. */
    Expr minus(Expr other);

    /** Returns the difference. */
    Expr minus(double other);

    /** Returns the product, element by element. */
    Expr times(Expr other);

    /** Returns the product, element by element. */
    Expr times(double other);

    /** Returns the quotient. */
    Expr div(Expr other);

    /** Returns the quotient. */
    Expr div(double other);

    /** Returns this to a power. */
    Expr pow(Expr other);

    /** Returns this to a power. */
    Expr pow(double other);

    /** Returns the smaller of each pair. */
    Expr min(Expr other);

    /** Returns the smaller of each pair. */
    Expr min(double other);

    /** Returns the larger of each pair. */
    Expr max(Expr other);

    /** Returns the larger of each pair. */
    Expr max(double other);

    /** Returns 1 where this is below {@code other}, else 0. */
    Expr lessThan(Expr other);

    /** Returns 1 where this is below {@code other}, else 0. */
    Expr lessThan(double other);

    /** Returns 1 where this is at most {@code other}, else 0. */
    Expr atMost(Expr other);

    /** Returns 1 where this is at most {@code other}, else 0. */
    Expr atMost(double other);

    /** Returns 1 where this is above {@code other}, else 0. */
    Expr greaterThan(Expr other);

    /** Returns 1 where this is above {@code other}, else 0. */
    Expr greaterThan(double other);

    /** Returns 1 where this is at least {@code other}, else 0. */
    Expr atLeast(Expr other);

    /** Returns 1 where this is at least {@code other}, else 0. */
    Expr atLeast(double other);

    /** Returns the negative. */
    Expr negate();

    /** Returns 1 − x. */
    Expr oneMinus();

    /** Returns 1 / x. */
    Expr reciprocal();

    /** Returns x². */
    Expr square();

    /** Returns the square root. */
    Expr sqrt();

    /** Returns the absolute value. */
    Expr abs();

    /** Returns the largest whole number that is not above x. */
    Expr floor();

    /** Returns exp(x). */
    Expr exp();

    /** Returns exp(x) − 1, accurately near zero. */
    Expr expm1();

    /** Returns the natural logarithm. */
    Expr log();

    /** Returns log(1 + x), accurately near zero. */
    Expr log1p();

    /** Returns log(1 − exp(x)), for x ≤ 0. */
    Expr log1mExp();

    /** Returns 1 / (1 + exp(−x)), the inverse of the logit. */
    Expr logistic();

    /** Returns log(x / (1 − x)). */
    Expr logit();

    /** Returns log(1 + exp(x)), without overflow. */
    Expr softplus();

    /** Returns the sine. */
    Expr sin();

    /** Returns the cosine. */
    Expr cos();

    /** Returns the arc tangent. */
    Expr atan();

    /** Returns the hyperbolic tangent. */
    Expr tanh();

    /** Returns log Γ(x). */
    Expr logGamma();

    /** Returns the derivative of log Γ(x). */
    Expr digamma();

    /** Returns log Φ(x), accurately in both tails. */
    Expr logNormalCdf();

    /** Returns the tangent. */
    Expr tan();

    /** Returns the arc sine. */
    Expr asin();

    /** Returns the arc cosine. */
    Expr acos();

    /** Returns the hyperbolic sine. */
    Expr sinh();

    /** Returns the hyperbolic cosine. */
    Expr cosh();

    /** Returns the inverse of the hyperbolic sine. */
    Expr asinh();

    /** Returns the cube root. */
    Expr cbrt();

    /** Returns the error function. */
    Expr erf();

    /** Returns 1 − erf(x), accurately for large x. */
    Expr erfc();

    /** Returns Φ⁻¹(x), the probit. */
    Expr normalQuantile();

    /** Returns the nearest whole number, with halves going away from zero. */
    Expr round();

    /** Returns −1, 0 or 1. */
    Expr sign();

    /** Returns the smallest whole number that is not below x. */
    Expr ceil();

    /** Returns the logarithm to base 10. */
    Expr log10();

    /** Returns the logarithm of {@link #logistic}, without underflow. */
    Expr logLogistic();

    /** Returns Φ(x). */
    Expr normalCdf();

    /** Returns the second derivative of log Γ(x), for x > 0. */
    Expr trigamma();

    /** Returns the angle of the point (x, this), between −π and π. */
    Expr atan2(Expr x);

    /** Returns log B(this, other). */
    Expr logBeta(Expr other);

    /** Returns the logarithm of the binomial coefficient of this over k. */
    Expr logChoose(Expr k);

    /** Returns log(exp(this) − exp(other)), without overflow. */
    Expr logDiffExp(Expr other);
}
