package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Power;

/** A scalar expression. Combined with a vector or a matrix, it applies to every element. */
public final class Real extends TypedExpr<Real> {
    Real(Node node) {
        super(node);
    }

    /** Returns a constant, which may be infinite but not NaN. */
    public static Real of(double value) {
        return new Real(data(Shape.SCALAR, new double[] {value}));
    }

    /** Returns {@link Expr#where} for scalars. */
    public static Real where(Expr condition, Real then, Real otherwise) {
        return otherwise.replaceWhere(condition, then);
    }

    @Override
    Real wrap(Node result) {
        return new Real(result);
    }

    @Override
    public Expr plus(Expr other) {
        return Expr.of(apply(Arithmetic.ADD, other));
    }

    /** Returns the sum. */
    public Real plus(Real other) {
        return new Real(apply(Arithmetic.ADD, other));
    }

    /** Returns the sum. */
    public Vec plus(Vec other) {
        return new Vec(apply(Arithmetic.ADD, other));
    }

    /** Returns the sum. */
    public Mat plus(Mat other) {
        return new Mat(apply(Arithmetic.ADD, other));
    }

    @Override
    public Expr minus(Expr other) {
        return Expr.of(apply(Arithmetic.SUBTRACT, other));
    }

    /** Returns the difference. */
    public Real minus(Real other) {
        return new Real(apply(Arithmetic.SUBTRACT, other));
    }

    /** Returns the difference. */
    public Vec minus(Vec other) {
        return new Vec(apply(Arithmetic.SUBTRACT, other));
    }

    /** Returns the difference. */
    public Mat minus(Mat other) {
        return new Mat(apply(Arithmetic.SUBTRACT, other));
    }

    @Override
    public Expr times(Expr other) {
        return Expr.of(apply(Arithmetic.MULTIPLY, other));
    }

    /** Returns the product, element by element. */
    public Real times(Real other) {
        return new Real(apply(Arithmetic.MULTIPLY, other));
    }

    /** Returns the product, element by element. */
    public Vec times(Vec other) {
        return new Vec(apply(Arithmetic.MULTIPLY, other));
    }

    /** Returns the product, element by element. */
    public Mat times(Mat other) {
        return new Mat(apply(Arithmetic.MULTIPLY, other));
    }

    @Override
    public Expr div(Expr other) {
        return Expr.of(apply(Arithmetic.DIVIDE, other));
    }

    /** Returns the quotient. */
    public Real div(Real other) {
        return new Real(apply(Arithmetic.DIVIDE, other));
    }

    /** Returns the quotient. */
    public Vec div(Vec other) {
        return new Vec(apply(Arithmetic.DIVIDE, other));
    }

    /** Returns the quotient. */
    public Mat div(Mat other) {
        return new Mat(apply(Arithmetic.DIVIDE, other));
    }

    @Override
    public Expr pow(Expr other) {
        return Expr.of(apply(Power.VALUE, other));
    }

    /** Returns this to a power. */
    public Real pow(Real other) {
        return new Real(apply(Power.VALUE, other));
    }

    /** Returns this to a power. */
    public Vec pow(Vec other) {
        return new Vec(apply(Power.VALUE, other));
    }

    /** Returns this to a power. */
    public Mat pow(Mat other) {
        return new Mat(apply(Power.VALUE, other));
    }
}
