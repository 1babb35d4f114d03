package dev.ergodic.model.internal.constraint;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Shape;
import java.util.Arrays;

/** Vectors of probabilities that sum to one: the softmax of a {@link ZeroSum} vector (Egozcue et al. 2003). */
public final class Simplex extends Constraint {
    public static final Constraint SET = new Simplex();

    private Simplex() {}

    @Override
    public Shape freeShape(Shape shape) {
        RowWise.requireVectors(shape, "a simplex");
        return ZeroSum.SET.freeShape(shape);
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        int n = RowWise.width(shape);
        // As an exponential, the value keeps its logarithm exact however small it is.
        Expr logValue = RowWise.logSoftmax(ZeroSum.SET.constrain(free, shape).value());
        return new Mapped(logValue.exp(), logValue.plus(Math.log(n) / (2 * n)));
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        int n = RowWise.width(shape);
        double[] logs = Arrays.stream(value).map(Math::log).toArray();
        for (int from = 0; from < value.length; from += n) {
            if (Math.abs(Arrays.stream(value, from, from + n).sum() - 1) > RowWise.TOLERANCE) {
                logs[from] = Double.NaN;
            }
        }
        ZeroSum.centre(shape, logs);
        ZeroSum.SET.unconstrain(shape, logs, arguments, free);
    }

    @Override
    public Expr contains(Expr value) {
        Expr sumsToOne = RowWise.sums(value).minus(1).abs().atMost(RowWise.TOLERANCE);
        Expr signs = Bounds.NON_NEGATIVE.contains(value);
        return signs.shape().isScalar() ? sumsToOne : sumsToOne.times(RowWise.all(signs));
    }

    @Override
    public boolean isConstant(Shape shape, int element) {
        return RowWise.width(shape) == 1;
    }

    @Override
    public String toString() {
        return "probabilities that sum to 1";
    }
}
