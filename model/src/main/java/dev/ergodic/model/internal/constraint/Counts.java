package dev.ergodic.model.internal.constraint;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Shape;
import java.util.Arrays;
import java.util.List;

/** Vectors of counts with a given total. Data may lie in this set, but no parameter. */
public final class Counts extends Constraint {
    private final Expr total;

    public Counts(Expr total) {
        this.total = total;
    }

    public boolean hasTotalOf(Counts other) {
        return total.node().equals(other.total.node())
                || total.minus(other.total).abs().sum().node().is(0);
    }

    @Override
    public List<Expr> arguments() {
        return List.of(total);
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        throw new IllegalArgumentException("a parameter cannot be discrete: sum it out of the model");
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        Arrays.fill(free, Double.NaN);
    }

    @Override
    public Expr contains(Expr value) {
        return RowWise.all(Bounds.COUNT.contains(value))
                .times(RowWise.sums(value).minus(total).abs().atMost(0));
    }

    @Override
    public String toString() {
        return "counts that sum to the number of trials";
    }
}
