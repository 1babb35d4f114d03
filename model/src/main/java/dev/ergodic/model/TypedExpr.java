package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Extreme;
import dev.ergodic.model.internal.expr.LogComplement;
import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Sigmoid;
import dev.ergodic.model.internal.expr.Special;
import dev.ergodic.model.internal.expr.Unary;
import dev.ergodic.model.internal.expr.Uncommon;

/**
 * The operations of {@link Expr} whose result has the type of the receiver.
 *
 * @param <E> {@link Real}, {@link Vec} or {@link Mat}
 */
public abstract sealed class TypedExpr<E extends Expr> implements Expr permits Real, Vec, Mat {
    private final Node node;

    TypedExpr(Node node) {
        this.node = node;
    }

    abstract E wrap(Node result);

    final Node apply(Operation operation, Expr other) {
        return Node.of(operation, node, other.node());
    }

    @Override
    public final Node node() {
        return node;
    }

    @Override
    public final Shape shape() {
        return node.shape();
    }

    @Override
    public final Real sum() {
        return new Real(node.isScalar() ? node : Node.of(Reduction.SUM, node));
    }

    /** Returns the mean of the elements. */
    public final Real mean() {
        return sum().div(node.size());
    }

    /** Returns the sample variance of the elements, whose divisor is one less than their number. */
    public final Real variance() {
        return minus(mean()).square().sum().div(node.size() - 1.0);
    }

    /** Returns the largest element. */
    public final Real max() {
        return new Real(Extreme.largest(node));
    }

    /** Returns the smallest element. */
    public final Real min() {
        return new Real(Extreme.largest(negate().node())).negate();
    }

    @Override
    public final Real logSumExp() {
        Real shift = shift();
        return minus(shift).exp().sum().log().plus(shift);
    }

    final Real shift() {
        return new Real(Extreme.shift(node, node.size(), Shape.SCALAR));
    }

    @Override
    public final Expr logAddExp(Expr other) {
        return Expr.of(apply(Special.LOG_ADD_EXP, other));
    }

    /** Returns {@code then} where {@code condition} is not zero, else this. The unused branch may be NaN. */
    public final E replaceWhere(Expr condition, Expr then) {
        Node result = Expr.where(condition, then, this).node();
        Require.that(result.shape().equals(shape()), "cannot replace parts of %s by %s", shape(), result.shape());
        return wrap(result);
    }

    @Override
    public final E plus(double other) {
        return wrap(plus(Real.of(other)).node());
    }

    @Override
    public final E minus(double other) {
        return wrap(minus(Real.of(other)).node());
    }

    @Override
    public final E times(double other) {
        return wrap(times(Real.of(other)).node());
    }

    @Override
    public final E div(double other) {
        return wrap(div(Real.of(other)).node());
    }

    @Override
    public final E pow(double other) {
        return wrap(pow(Real.of(other)).node());
    }

    @Override
    public final E min(double other) {
        return wrap(min(Real.of(other)).node());
    }

    @Override
    public final E max(double other) {
        return wrap(max(Real.of(other)).node());
    }

    @Override
    public final E lessThan(double other) {
        return wrap(lessThan(Real.of(other)).node());
    }

    @Override
    public final E atMost(double other) {
        return wrap(atMost(Real.of(other)).node());
    }

    @Override
    public final E greaterThan(double other) {
        return wrap(greaterThan(Real.of(other)).node());
    }

    @Override
    public final E atLeast(double other) {
        return wrap(atLeast(Real.of(other)).node());
    }

    /** Returns the smaller of each pair. */
    public final E min(Real other) {
        return wrap(min((Expr) other).node());
    }

    /** Returns the larger of each pair. */
    public final E max(Real other) {
        return wrap(max((Expr) other).node());
    }

    /** Returns log(exp(x) + exp(other)) for each pair, without overflow. */
    public final E logAddExp(Real other) {
        return wrap(logAddExp((Expr) other).node());
    }

    @Override
    public final Expr min(Expr other) {
        return Expr.where(other.lessThan(this), other, this);
    }

    @Override
    public final Expr max(Expr other) {
        return Expr.where(lessThan(other), other, this);
    }

    @Override
    public final Expr lessThan(Expr other) {
        return Expr.of(apply(Logic.LESS, other));
    }

    @Override
    public final Expr atMost(Expr other) {
        return Expr.of(apply(Logic.AT_MOST, other));
    }

    @Override
    public final Expr greaterThan(Expr other) {
        return other.lessThan(this);
    }

    @Override
    public final Expr atLeast(Expr other) {
        return other.atMost(this);
    }

    @Override
    public final E negate() {
        return times(-1);
    }

    @Override
    public final E oneMinus() {
        return wrap(Real.of(1).minus((Expr) this).node());
    }

    @Override
    public final E reciprocal() {
        return wrap(Node.of(Arithmetic.DIVIDE, Node.ONE, node));
    }

    @Override
    public final E square() {
        return wrap(Unary.Kind.SQUARE.of(node));
    }

    @Override
    public final E sqrt() {
        return wrap(Unary.Kind.SQRT.of(node));
    }

    @Override
    public final E abs() {
        return wrap(Unary.Kind.ABS.of(node));
    }

    @Override
    public final E floor() {
        return wrap(Unary.Kind.FLOOR.of(node));
    }

    @Override
    public final E exp() {
        return wrap(Unary.Kind.EXP.of(node));
    }

    @Override
    public final E expm1() {
        return wrap(Unary.Kind.EXPM1.of(node));
    }

    @Override
    public final E log() {
        return wrap(Unary.Kind.LOG.of(node));
    }

    @Override
    public final E log1p() {
        return wrap(Unary.Kind.LOG1P.of(node));
    }

    @Override
    public final E log1mExp() {
        return wrap(Node.of(LogComplement.OPERATION, node));
    }

    @Override
    public final E logistic() {
        return wrap(Sigmoid.LOGISTIC.of(node));
    }

    @Override
    public final E logit() {
        return wrap(log().minus(negate().log1p()).node());
    }

    @Override
    public final E softplus() {
        return wrap(Sigmoid.SOFTPLUS.of(node));
    }

    @Override
    public final E sin() {
        return wrap(Unary.Kind.SIN.of(node));
    }

    @Override
    public final E cos() {
        return wrap(Unary.Kind.COS.of(node));
    }

    @Override
    public final E atan() {
        return wrap(Unary.Kind.ATAN.of(node));
    }

    @Override
    public final E tanh() {
        return wrap(Unary.Kind.TANH.of(node));
    }

    @Override
    public final E logGamma() {
        return wrap(Unary.Kind.LOG_GAMMA.of(node));
    }

    @Override
    public final E digamma() {
        return wrap(Unary.Kind.DIGAMMA.of(node));
    }

    @Override
    public final E logNormalCdf() {
        return wrap(Unary.Kind.LOG_NORMAL_CDF.of(node));
    }

    @Override
    public final E tan() {
        return wrap(Uncommon.Kind.TAN.of(node));
    }

    @Override
    public final E asin() {
        return wrap(Uncommon.Kind.ASIN.of(node));
    }

    @Override
    public final E acos() {
        return wrap(Uncommon.Kind.ACOS.of(node));
    }

    @Override
    public final E sinh() {
        return wrap(Uncommon.Kind.SINH.of(node));
    }

    @Override
    public final E cosh() {
        return wrap(Uncommon.Kind.COSH.of(node));
    }

    @Override
    public final E asinh() {
        return wrap(Uncommon.Kind.ASINH.of(node));
    }

    @Override
    public final E cbrt() {
        return wrap(Uncommon.Kind.CBRT.of(node));
    }

    @Override
    public final E erf() {
        return wrap(Uncommon.Kind.ERF.of(node));
    }

    @Override
    public final E erfc() {
        return wrap(Uncommon.Kind.ERFC.of(node));
    }

    @Override
    public final E normalQuantile() {
        return wrap(Uncommon.Kind.NORMAL_QUANTILE.of(node));
    }

    @Override
    public final E round() {
        return wrap(Uncommon.Kind.ROUND.of(node));
    }

    @Override
    public final E sign() {
        return wrap(Unary.Kind.SIGN.of(node));
    }

    @Override
    public final E ceil() {
        return wrap(negate().floor().negate().node());
    }

    @Override
    public final E log10() {
        return wrap(log().div(Math.log(10)).node());
    }

    @Override
    public final E logLogistic() {
        return wrap(negate().softplus().negate().node());
    }

    @Override
    public final E normalCdf() {
        return wrap(Uncommon.Kind.NORMAL_CDF.of(node));
    }

    @Override
    public final E trigamma() {
        return wrap(Node.of(Special.TRIGAMMA, node));
    }

    @Override
    public final Expr atan2(Expr x) {
        return Expr.of(Node.of(Special.ATAN2, node, x.node()));
    }

    @Override
    public final Expr logBeta(Expr other) {
        return logGamma().plus(other.logGamma()).minus(plus(other).logGamma());
    }

    @Override
    public final Expr logChoose(Expr k) {
        return plus(1).logGamma()
                .minus(k.plus(1).logGamma())
                .minus(minus(k).plus(1).logGamma());
    }

    @Override
    public final Expr logDiffExp(Expr other) {
        return plus(other.minus(this).log1mExp());
    }

    @Override
    public final String toString() {
        return node.isConstant() && node.isScalar()
                ? Double.toString(node.values()[0])
                : node.isScalar() ? "an expression" : shape().toString();
    }

    /** Returns a constant that owns {@code values}, which must not be NaN. */
    static Node data(Shape shape, double[] values) {
        if (Vectors.firstNonFinite(values) >= 0) {
            for (int i = 0; i < values.length; i++) {
                if (Double.isNaN(values[i])) {
                    throw new IllegalArgumentException(shape.elementName("data", i) + " is NaN, in " + shape);
                }
            }
        }
        return Node.constant(shape, values);
    }

    static int checkIndex(int index, int length, Shape shape) {
        if (index < 0 || index >= length) {
            throw new IllegalArgumentException(
                    "index " + index + " is out of range for " + shape + " (indices start at 0)");
        }
        return index;
    }
}
