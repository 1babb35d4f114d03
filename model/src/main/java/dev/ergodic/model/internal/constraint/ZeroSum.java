package dev.ergodic.model.internal.constraint;

import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import java.util.Arrays;

/** Vectors that sum to zero. The map is a reflection, so it keeps lengths and favours no element. */
public final class ZeroSum extends Constraint {
    public static final Constraint SET = new ZeroSum();

    private ZeroSum() {}

    @Override
    public Shape freeShape(Shape shape) {
        RowWise.requireVectors(shape, "a sum to zero");
        return RowWise.withWidth(shape, Math.max(0, RowWise.width(shape) - 1));
    }

    @Override
    public Mapped constrain(Expr free, Shape shape) {
        int n = RowWise.width(shape);
        Expr sums = RowWise.sums(free);
        Expr others = free.minus(RowWise.along(sums.div(n + Math.sqrt(n)), free.shape()));
        return new Mapped(RowWise.append(others, sums.div(-Math.sqrt(n))), Real.of(0));
    }

    @Override
    public void unconstrain(Shape shape, double[] value, double[][] arguments, double[] free) {
        int n = RowWise.width(shape);
        for (int row = 0; row < RowWise.count(shape); row++) {
            double sum = 0;
            double size = 1;
            for (int j = 0; j < n; j++) {
                sum += value[row * n + j];
                size += Math.abs(value[row * n + j]);
            }
            double shift = value[row * n + n - 1] / (1 + Math.sqrt(n));
            for (int j = 0; j < n - 1; j++) {
                free[row * (n - 1) + j] =
                        Math.abs(sum) <= RowWise.TOLERANCE * size ? value[row * n + j] - shift : Double.NaN;
            }
        }
    }

    /** Subtracts from each observation its mean. */
    public static void centre(Shape shape, double[] values) {
        int n = RowWise.width(shape);
        for (int from = 0; from < values.length; from += n) {
            double mean = Arrays.stream(values, from, from + n).sum() / n;
            for (int i = from; i < from + n; i++) {
                values[i] -= mean;
            }
        }
    }

    @Override
    public Expr contains(Expr value) {
        return RowWise.sums(value)
                .abs()
                .atMost(RowWise.sums(value.abs()).plus(1).times(RowWise.TOLERANCE));
    }

    @Override
    public boolean isConstant(Shape shape, int element) {
        return RowWise.width(shape) == 1;
    }

    @Override
    public String toString() {
        return "numbers that sum to zero";
    }
}
