package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of values, with a smooth one-to-one map onto it from unconstrained coordinates. It is the support of a
 * distribution, and so the constraint of any parameter with that prior. Constraints are immutable.
 */
public abstract class Constraint {
    /**
     * A constrained value.
     *
     * @param logJacobian of any shape: the sum of its elements is the log determinant of the map
     */
    public record Mapped(Expr value, Expr logJacobian) {}

    /** Returns the expressions that define the set, such as bounds. They may depend on earlier parameters. */
    public List<Expr> arguments() {
        return List.of();
    }

    /**
     * Returns the shape of the coordinates behind a value.
     *
     * @throws IllegalArgumentException if no parameter of this shape can have this constraint
     */
    public Shape freeShape(Shape shape) {
        return shape;
    }

    /** Maps coordinates to a value of the given shape. */
    public abstract Mapped constrain(Expr free, Shape shape);

    /**
     * The inverse of {@link #constrain}, on numbers. For a value outside the set, some coordinate must be NaN; on its
     * edge, infinite.
     *
     * @param arguments the values of {@link #arguments()}
     */
    public abstract void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free);

    /** Returns 1 inside the set and 0 outside, for each element or for the whole. */
    public abstract Expr contains(Expr value);

    /** Returns whether an element is the same in every value, like the diagonal of a correlation matrix. */
    public boolean isConstant(Shape shape, int element) {
        return false;
    }

    /** Describes the set so as to follow "must be", such as "positive". */
    @Override
    public abstract String toString();

    /** Describes how a constant called {@code name} is certainly outside the set, or returns null. */
    @Nullable
    String violation(String name, Expr constant) {
        Node inside = contains(constant).node();
        for (int i = 0; inside.isConstant() && i < inside.size(); i++) {
            if (inside.values()[i] == 0) {
                return inside.shape().equals(constant.shape())
                        ? violation(name, constant, i)
                        : (inside.isScalar() ? name : "row " + i + " of " + name) + " must be " + this;
            }
        }
        return null;
    }

    final String violation(String name, Expr constant, int element) {
        return constant.shape().elementName(name, element) + " must be " + this + ", but is "
                + constant.node().values()[element];
    }

    final boolean isFixed() {
        for (Expr argument : arguments()) {
            if (!argument.node().isConstant()) {
                return false;
            }
        }
        return true;
    }
}
