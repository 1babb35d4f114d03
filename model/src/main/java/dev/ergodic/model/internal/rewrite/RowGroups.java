package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.Table;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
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

    /** Returns the groups of an array with these {@linkplain Rows sources}, or null if too few rows repeat. */
    static @Nullable RowGroups of(List<Node> sources, int size) {
        for (Node source : sources) {
            if (!source.isConstant() && !(source.operation() instanceof Gather) && !DataProduct.isByRow(source)) {
                return null;
            }
        }
        if (size > Table.BLOCK && !sampleRepeats(sources, size)) {
            return null;
        }
        RowGroups groups = new RowGroups(size);
        int[] previous = {};
        for (Node source : sources) {
            boolean few = true;
            if (source.operation() instanceof Gather gather) {
                few = Arrays.equals(previous, gather.indices()) || groups.split(null, gather.indices());
                previous = gather.indices();
            } else if (source.operation() instanceof DataProduct product) {
                for (int j = 0; few && j < product.table().width(); j++) {
                    few = groups.split(product.table().column(j), previous);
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

    /**
     * Looks for two equal rows in a random sample of about 8√n, which spares most long data a full search. If folding is
     * worthwhile there are at least 0.3·n equal pairs, of which the sample is expected to hold 19.
     */
    private static boolean sampleRepeats(List<Node> sources, int size) {
        SplittableRandom random = new SplittableRandom(size);
        double logOfSkipping = Math.log1p(-8 / Math.sqrt(size));
        Set<Long> seen = new HashSet<>();
        for (long row = 0; row < size; row += 1 + (long) (Math.log1p(-random.nextDouble()) / logOfSkipping)) {
            long hash = 0;
            for (Node source : sources) {
                if (source.operation() instanceof Gather gather) {
                    hash = mix(gather.indices()[(int) row], hash);
                } else if (source.operation() instanceof DataProduct product) {
                    for (int j = 0; j < product.table().width(); j++) {
                        hash = mix(Double.doubleToRawLongBits(product.table().get((int) row, j)), hash);
                    }
                } else {
                    hash = mix(Double.doubleToRawLongBits(source.values()[(int) row]), hash);
                }
            }
            if (!seen.add(hash)) {
                return true;
            }
        }
        return false;
    }

    private static long mix(long key, long earlier) {
        return ((key ^ (key >>> 32)) * 0x9e3779b97f4a7c15L + earlier) * 0xbf58476d1ce4e5b9L;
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
        int slot = (int) (mix(key, earlier) >>> Long.numberOfLeadingZeros(table.length - 1L));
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

    /** Renumbers the groups in the order of an index that is the same within each. */
    void sortBy(int[] indices) {
        long[] order = new long[count];
        for (int group = 0; group < count; group++) {
            order[group] = (long) indices[firstRows[group]] << 32 | firstRows[group];
        }
        Arrays.sort(order);
        int[] renumbered = new int[count];
        for (int group = 0; group < count; group++) {
            firstRows[group] = (int) order[group];
            renumbered[groupOf[firstRows[group]]] = group;
        }
        for (int row = 0; row < groupOf.length; row++) {
            groupOf[row] = renumbered[groupOf[row]];
        }
    }

    int count() {
        return count;
    }

    int groupOf(int row) {
        return groupOf[row];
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
