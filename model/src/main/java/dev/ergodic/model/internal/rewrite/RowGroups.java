package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Scatter;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A partition of rows into groups that are sure to have one value, because their data are the same. */
final class RowGroups {
    /** Folding must leave at most this share of the rows to pay for its weights. */
    private static final double WORTHWHILE = 0.7;

    private final int[] groupOf;
    private final int[] firstRows;
    private final int[] earlierGroup;
    private final long[] keys;
    private final int[] table;
    private int count = 1;

    private RowGroups(int rows) {
        groupOf = new int[rows];
        int limit = (int) (WORTHWHILE * rows);
        firstRows = new int[limit];
        earlierGroup = new int[limit];
        keys = new long[limit];
        table = new int[Integer.highestOneBit(limit) << 2];
    }

    /** Returns the groups of an array, or null if too few rows repeat. */
    static @Nullable RowGroups of(Rows rows, int size) {
        for (Node source : rows.sources()) {
            if (!source.isConstant() && !(source.operation() instanceof Gather) && !DataProduct.isByRow(source)) {
                return null;
            }
        }
        RowGroups groups = new RowGroups(size);
        int[] previous = {};
        for (Node source : rows.sources()) {
            boolean few = true;
            if (source.operation() instanceof Gather gather) {
                few = Arrays.equals(previous, gather.indices()) || groups.split(null, gather.indices());
                previous = gather.indices();
            } else if (source.operation() instanceof DataProduct product) {
                for (double[] column : product.columns()) {
                    few = few && groups.split(column, previous);
                }
            } else {
                few = groups.split(source.values(), previous);
            }
            if (!few) {
                return null;
            }
        }
        return groups;
    }

    /** Splits each group by a column, or else by indices, and returns whether the groups are still few. */
    private boolean split(double @Nullable [] column, int[] indices) {
        Arrays.fill(table, 0);
        count = 0;
        for (int row = 0; row < groupOf.length; row++) {
            if (!assign(row, column != null ? Double.doubleToRawLongBits(column[row]) : indices[row])) {
                return false;
            }
        }
        return true;
    }

    private boolean assign(int row, long key) {
        int earlier = groupOf[row];
        long hash = ((key ^ (key >>> 32)) * 0x9e3779b97f4a7c15L + earlier) * 0xbf58476d1ce4e5b9L;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(table.length - 1L));
        // The table holds a group's number plus one, so that zero means empty.
        while (table[slot] != 0 && (keys[table[slot] - 1] != key || earlierGroup[table[slot] - 1] != earlier)) {
            slot = (slot + 1) & (table.length - 1);
        }
        if (table[slot] == 0) {
            if (count == keys.length) {
                return false;
            }
            keys[count] = key;
            earlierGroup[count] = earlier;
            firstRows[count] = row;
            table[slot] = ++count;
        }
        groupOf[row] = table[slot] - 1;
        return true;
    }

    /** Returns one row of each group. */
    int[] representatives() {
        return Arrays.copyOf(firstRows, count);
    }

    /** Returns the sum of a column within each group. */
    Node sums(Node column) {
        return Node.of(new Scatter(groupOf, Shape.vector(count)), column);
    }

    /** Returns the number of rows in each group. */
    Node sizes() {
        return sums(Algebra.broadcast(Node.ONE, Shape.vector(groupOf.length)));
    }

    /** Returns for each row the value of its group. */
    Node spread(Node byGroup, Shape shape) {
        return Gather.of(byGroup, groupOf, shape);
    }
}
