package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Σ w[i][j]·exp(a[i] + b[j]) for a constant table w, followed by its derivatives by a and by b. It takes an exponential
 * for each row and column of the table, and not for each cell.
 */
public final class CrossedExponentials extends Shortcut {
    /** Two exponentials within this, and a weight within {@link #LARGEST_WEIGHT}, have a product far from overflow. */
    private static final double LARGEST_EXPONENT = 200;

    /** Weights are zero, or between this and its reciprocal. */
    public static final double LARGEST_WEIGHT = 1e100;

    private final double[][] rows;
    private final double[][] columns;

    private CrossedExponentials(double[][] weights) {
        rows = weights;
        columns = new double[weights[0].length][weights.length];
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < columns.length; j++) {
                columns[j][i] = rows[i][j];
            }
        }
    }

    /** Returns the sum. The weights are not copied. */
    public static Node sum(double[][] weights, Node a, Node b) {
        return LeadingValue.of(new CrossedExponentials(weights), a, b);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return LeadingValue.withDerivatives(inputs);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        double[] ofRows = new double[rows.length];
        double[] ofColumns = new double[columns.length];
        double[] byRow = new double[rows.length];
        double[] byColumn = new double[columns.length];
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                if (!isModerate(in[0]) || !isModerate(in[1])) {
                    cellByCell(in[0], in[1], out);
                    return;
                }
                exp(in[0], byRow, ofRows);
                exp(in[1], byColumn, ofColumns);
                Loops.combine(columns, ofColumns, byRow);
                Loops.combine(rows, ofRows, byColumn);
                out[0] = Vectors.dot(ofRows, byRow);
                for (int i = 0; i < byRow.length; i++) {
                    out[1 + i] = ofRows[i] * byRow[i];
                }
                for (int j = 0; j < byColumn.length; j++) {
                    out[1 + byRow.length + j] = ofColumns[j] * byColumn[j];
                }
            }
        };
    }

    private static boolean isModerate(double[] exponents) {
        for (double exponent : exponents) {
            if (!(Math.abs(exponent) <= LARGEST_EXPONENT)) {
                return false;
            }
        }
        return true;
    }

    private static void exp(double[] x, double[] scratch, double[] out) {
        if (x.length >= Exponentials.SHORT) {
            Exponentials.exp(x, scratch, out);
            return;
        }
        for (int i = 0; i < x.length; i++) {
            out[i] = Math.exp(x[i]);
        }
    }

    /** For exponents that may cancel each other only after one of them would have overflowed. */
    private void cellByCell(double[] a, double[] b, double[] out) {
        Arrays.fill(out, 0);
        for (int i = 0; i < a.length; i++) {
            for (int j = 0; j < b.length; j++) {
                double cell = rows[i][j] == 0 ? 0 : rows[i][j] * Math.exp(a[i] + b[j]);
                out[1 + i] += cell;
                out[1 + a.length + j] += cell;
            }
            out[0] += out[1 + i];
        }
    }

    @Override
    protected Node definition(Node[] inputs) {
        int[] row = new int[rows.length * columns.length];
        int[] column = new int[row.length];
        double[] weights = new double[row.length];
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < columns.length; j++) {
                if (rows[i][j] != 0) {
                    row[count] = i;
                    column[count] = j;
                    weights[count++] = rows[i][j];
                }
            }
        }
        Node a = Gather.of(inputs[0], Arrays.copyOf(row, count), Shape.vector(count));
        Node b = Gather.of(inputs[1], Arrays.copyOf(column, count), Shape.vector(count));
        Node cells = Algebra.times(Node.constant(Arrays.copyOf(weights, count)), Unary.Kind.EXP.of(Algebra.plus(a, b)));
        return Concat.vector(
                Algebra.sum(cells),
                Node.of(new Scatter(Arrays.copyOf(row, count), inputs[0].shape()), cells),
                Node.of(new Scatter(Arrays.copyOf(column, count), inputs[1].shape()), cells));
    }
}
