package dev.ergodic.model.internal.constraint;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import java.util.Arrays;
import java.util.List;

/** Vectors whose elements increase, between two scalar bounds that may be infinite. */
public final class Increasing extends Constraint {
    private final Bounds bounds;

    public Increasing(Bounds bounds) {
        Require.that(
                bounds.lower().shape().isScalar() && bounds.upper().shape().isScalar(),
                "the elements of an ordered vector must all have the same bounds");
        this.bounds = bounds;
    }

    @Override
    public List<Expr> arguments() {
        return bounds.arguments();
    }

    @Override
    public Shape freeShape(Shape shape) {
        RowWise.requireVectors(shape, "an ordering");
        return bounds.freeShape(shape);
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        int n = RowWise.width(shape);
        if (bounds.hasLower() && bounds.hasUpper()) {
            // Each element takes a share of the room that is left. The offsets make zero an even spacing.
            Expr logOdds = free.minus(RowWise.constant(shape, j -> Math.log(n - j)));
            Expr logRoom = RowWise.cumulativeSums(logOdds.softplus()).negate();
            Expr width = bounds.upper().minus(bounds.lower());
            return new Mapped(
                    bounds.lower().minus(width.times(logRoom.expm1())),
                    logRoom.minus(logOdds.negate().softplus()).plus(width.log()));
        }
        if (bounds.hasLower()) {
            Expr distances = RowWise.cumulativeSums(free.exp());
            return new Mapped(bounds.lower().node().is(0) ? distances : distances.plus(bounds.lower()), free);
        }
        if (bounds.hasUpper()) {
            int[] reversed = new int[shape.size()];
            Arrays.setAll(reversed, i -> i + n - 1 - 2 * (i % n));
            Node distances = RowWise.cumulativeSums(free.exp()).node();
            return new Mapped(bounds.upper().minus(Expr.of(Gather.of(distances, reversed, shape))), free);
        }
        Expr isGap = RowWise.constant(shape, j -> j == 0 ? 0 : 1);
        return new Mapped(RowWise.cumulativeSums(Expr.where(isGap, free.exp(), free)), free.times(isGap));
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        int n = RowWise.width(shape);
        double lower = arguments[0][0];
        double upper = arguments[1][0];
        for (int i = 0; i < value.length; i++) {
            int j = i % n;
            if (bounds.hasUpper() && !bounds.hasLower()) {
                free[i + n - 1 - 2 * j] = Math.log((j == n - 1 ? upper : value[i + 1]) - value[i]);
            } else if (j == 0 && !bounds.hasLower()) {
                free[i] = value[i];
            } else {
                double logGap = Math.log(value[i] - (j == 0 ? lower : value[i - 1]));
                free[i] = bounds.hasUpper() ? logGap - Math.log((upper - value[i]) / (n - j)) : logGap;
            }
        }
    }

    @Override
    public Expr contains(Expr value) {
        int n = RowWise.width(value.shape());
        Expr inside = bounds.contains(value);
        Expr bounded = inside.shape().isScalar() ? inside : RowWise.all(inside);
        return n < 2
                ? bounded
                : bounded.times(RowWise.all(RowWise.slice(value, 0, n - 1).atMost(RowWise.slice(value, 1, n))));
    }

    @Override
    public String toString() {
        return bounds.hasLower() || bounds.hasUpper() ? "in increasing order, " + bounds : "in increasing order";
    }
}
