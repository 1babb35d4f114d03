package dev.ergodic.model.internal.rewrite;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of {@link LeastSquares} for columns whose coefficient differs by group, as in a multilevel regression. Givens
 * rotations leave each group one row for each such column, and clear those columns from all the other rows.
 */
final class GroupFactors {
    private final RowGroups groups;
    private final List<Node> coefficients = new ArrayList<>();
    /** By row of a group's factor, then by column, then by group. */
    private final double[][][] factors;

    /**
     * Prepares for rows of the given width.
     *
     * @param varying each row's coefficients of the first columns, which are equal within a group
     */
    GroupFactors(RowGroups groups, List<Node> varying, int width) {
        this.groups = groups;
        int[] representatives = groups.representatives();
        for (Node coefficient : varying) {
            coefficients.add(new Rows(coefficient).select(representatives));
        }
        factors = new double[varying.size()][width][representatives.length];
    }

    /** Takes in some rows from {@code first} on, by column, and leaves there what their groups cannot explain. */
    void absorb(int first, int length, double[][] part) {
        for (int k = 0; k < factors.length; k++) {
            for (int i = 0; i < length; i++) {
                rotate(k, factors[k], groups.groupOf(first + i), part, i);
            }
        }
    }

    private static void rotate(int k, double[][] factor, int group, double[][] part, int row) {
        double squares = factor[k][group] * factor[k][group] + part[k][row] * part[k][row];
        if (squares < LeastSquares.NEGLIGIBLE) {
            return;
        }
        double length = Math.sqrt(squares);
        double cos = factor[k][group] / length;
        double sin = part[k][row] / length;
        factor[k][group] = length;
        for (int j = k + 1; j < part.length; j++) {
            double kept = factor[j][group];
            factor[j][group] = cos * kept + sin * part[j][row];
            part[j][row] = cos * part[j][row] - sin * kept;
        }
    }

    /** Returns the groups' sum of squares, given the coefficients that they share, or null if the data are not finite. */
    @Nullable
    Node squares(@Nullable Node shared) {
        Node total = Node.ZERO;
        for (int k = 0; k < factors.length; k++) {
            double[][] columns = factors[k];
            for (double[] column : columns) {
                if (Vectors.firstNonFinite(column) >= 0) {
                    return null;
                }
            }
            int last = columns.length - 1;
            Node residuals = Node.constant(columns[last]);
            for (int j = k; j < factors.length; j++) {
                residuals = Algebra.plus(residuals, Algebra.times(Node.constant(columns[j]), coefficients.get(j)));
            }
            if (shared != null) {
                Table table = Table.ofColumns(Arrays.copyOfRange(columns, factors.length, last));
                residuals = Algebra.plus(residuals, DataProduct.of(table, shared));
            }
            total = Algebra.plus(total, Algebra.sum(Algebra.square(residuals)));
        }
        return total;
    }
}
