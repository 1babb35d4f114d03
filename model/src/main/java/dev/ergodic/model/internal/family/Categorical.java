package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.constraint.Simplex;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Peak;
import dev.ergodic.model.internal.expr.Take;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;

/** One of the categories 0 to K − 1. The argument is a vector, or a matrix with a row for each value. */
public final class Categorical extends Family {
    private static final int FEW_CATEGORIES = 32;

    private final int categories;
    private final boolean logit;

    private Categorical(int categories, boolean logit) {
        super(logit ? "categoricalLogit" : "categorical", chances(logit));
        this.categories = categories;
        this.logit = logit;
    }

    public static Distribution of(Expr chances, boolean logit) {
        RowWise.requireVectors(chances.shape(), logit ? "categoricalLogit" : "categorical");
        return new Categorical(Math.max(1, RowWise.width(chances.shape())), logit).of(chances);
    }

    static Argument chances(boolean logit) {
        return logit ? real("logits") : new Argument("probabilities", Simplex.SET);
    }

    static Expr logProbabilities(Expr chances, boolean logit) {
        return logit ? RowWise.logSoftmax(chances) : chances.log();
    }

    /** Returns the probabilities in one row of an argument's values. */
    static double[] probabilities(double[] chances, int row, int categories, boolean logit) {
        int from = chances.length == categories ? 0 : row * categories;
        double[] own = Arrays.copyOfRange(chances, from, from + categories);
        if (logit) {
            softmax(own);
        }
        return own;
    }

    private static void softmax(double[] values) {
        double peak = Double.NEGATIVE_INFINITY;
        for (double value : values) {
            peak = Math.max(peak, value);
        }
        double total = 0;
        for (int k = 0; k < values.length; k++) {
            values[k] = Math.exp(values[k] - peak);
            total += values[k];
        }
        for (int k = 0; k < values.length; k++) {
            values[k] /= total;
        }
    }

    /** Returns the elements of {@code source} at flat indices, which must be in range. */
    static Expr pick(Expr source, Expr indices) {
        if (!indices.node().isConstant()) {
            return Expr.of(Take.of(source.node(), indices.node()));
        }
        int[] whole =
                Arrays.stream(indices.node().values()).mapToInt(i -> (int) i).toArray();
        return Expr.of(Gather.of(source.node(), whole, indices.shape()));
    }

    @Override
    public boolean isUnivariate() {
        return false;
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        Require.that(
                !(a[0] instanceof Mat rows) || shape.equals(Shape.vector(rows.rows())),
                "the value is %s, but the %s of %s are %s: there must be one row for each value",
                shape,
                arguments().get(0).name(),
                name(),
                a[0].shape());
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        Expr index = x.max(0).min(categories - 1);
        if (logit && x.node().isConstant() && Columns.isTall(a[0].shape(), FEW_CATEGORIES)) {
            return byColumns(index, a[0]);
        }
        if (a[0] instanceof Mat) {
            index = index.plus(RowWise.constant(x.shape(), row -> (double) row * categories));
        }
        return pick(logProbabilities(a[0], logit), index);
    }

    private Expr byColumns(Expr index, Expr logits) {
        Expr[] columns = new Expr[categories];
        Arrays.setAll(columns, k -> Columns.of(logits, k));
        Expr peak = columns[0];
        for (int k = 1; k < categories; k++) {
            peak = Expr.of(Node.of(Peak.OPERATION, peak.node(), columns[k].node()));
        }
        Expr total = Real.of(0);
        for (Expr column : columns) {
            total = total.plus(column.minus(peak).exp());
        }
        return chosen(index, columns, 0, categories).minus(peak).minus(total.log());
    }

    /** Selects, since a logit of −∞ may rule a category out; and by halves, so that the sum can be taken apart. */
    private static Expr chosen(Expr index, Expr[] columns, int from, int to) {
        int middle = (from + to) / 2;
        return middle == from
                ? Expr.where(index.minus(from), Real.of(0), columns[from])
                : chosen(index, columns, from, middle).plus(chosen(index, columns, middle, to));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.integers(Real.of(0), Real.of(categories - 1));
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        double[] own = {};
        for (int i = 0; i < out.length; i++) {
            double[] row = i == 0 || a[0].length > categories ? probabilities(a[0], i, categories, logit) : own;
            out[i] = choose(random, categories, k -> row[k]);
            own = row;
        }
    }

    /** Returns an index below {@code count}. The last one has whatever probability is left. */
    static int choose(UniformRandomProvider random, int count, IntToDoubleFunction probability) {
        double left = random.nextDouble();
        for (int k = 0; k < count - 1; k++) {
            left -= probability.applyAsDouble(k);
            if (left < 0) {
                return k;
            }
        }
        return count - 1;
    }
}
