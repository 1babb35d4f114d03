package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A constant matrix, or its transpose, times a vector. A second input, if there is one, lists the rows to use. */
public final class DataProduct extends Operation {
    /** From this width, scaled sums of rows beat dot products of short columns. */
    private static final int WIDE = 24;

    private final Table table;
    private final boolean transposed;

    private DataProduct(Table table, boolean transposed) {
        this.table = table;
        this.transposed = transposed;
    }

    public static Node of(Table table, Node vector) {
        return Node.of(new DataProduct(table, false), vector);
    }

    /** Returns whether each element of {@code node} is one row of data times a vector. */
    public static boolean isByRow(Node node) {
        return node.operation() instanceof DataProduct product && !product.transposed && node.arity() == 1;
    }

    /** Returns whether {@code node} is a weighted sum of all rows of data. */
    public static boolean isSumOfRows(Node node) {
        return node.operation() instanceof DataProduct product && product.transposed && node.arity() == 1;
    }

    public Table table() {
        return table;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.vector(transposed ? table.width() : inputs.length == 1 ? table.rows() : inputs[1].size());
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (in.length == 2) {
            return onChosenRows(in, out);
        }
        int last = Table.blockCount(table.rows()) - 1;
        double[] rowValues = transposed ? in[0] : out;
        double[] full = new double[last == 0 ? 0 : Table.BLOCK];
        double[] tail = last == 0 ? rowValues : new double[table.rows() - last * Table.BLOCK];
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                if (transposed) {
                    Arrays.fill(out, 0);
                }
                for (int block = 0; block <= last; block++) {
                    double[] part = block < last ? full : tail;
                    int copied = last == 0 ? 0 : part.length;
                    if (transposed) {
                        System.arraycopy(rowValues, block * Table.BLOCK, part, 0, copied);
                        table.addTransposeTimes(block, part, sums, out);
                    } else {
                        table.times(block, in[0], part);
                        System.arraycopy(part, 0, rowValues, block * Table.BLOCK, copied);
                    }
                }
            }
        };
    }

    /** Random rows of a large table are slow to fetch column by column, so they come from a copy if there is one. */
    private Instruction onChosenRows(double[][] in, double[] out) {
        double[] vector = in[0];
        double[] chosen = in[1];
        int width = table.width();
        double[] copy = table.sharedFlat();
        double[] touched = new double[chosen.length];
        double[] values = copy != null ? copy : new double[width];
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                // So short a loop lets the processor wait for many rows at once.
                for (int i = 0; copy != null && width > 0 && i < chosen.length; i++) {
                    int start = width * (int) chosen[i];
                    touched[i] = copy[start] + copy[start + width - 1];
                }
                Arrays.fill(out, 0);
                for (int i = 0; i < chosen.length; i++) {
                    int row = (int) chosen[i];
                    int start = copy != null ? row * width : 0;
                    if (copy == null) {
                        table.copyRow(row, values, 0);
                    }
                    if (transposed) {
                        for (int j = 0; j < width; j++) {
                            out[j] += values[start + j] * vector[i];
                        }
                    } else {
                        double sum = 0;
                        for (int j = 0; j < width; j++) {
                            sum += values[start + j] * vector[j];
                        }
                        out[i] = sum;
                    }
                }
            }
        };
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (input == 1) {
            return null;
        }
        Node vector = Algebra.unscaled(adjoint);
        Operation transpose = new DataProduct(table, !transposed);
        Node product;
        if (node.arity() == 2) {
            product = Node.of(transpose, vector, node.input(1));
        } else if (!transposed && table.rows() < 2 * Sums.SHORT && table.width() >= Math.min(WIDE, table.rows() / 2)) {
            product = of(Table.ofRows(table.block(0), table.rows()), vector);
        } else {
            product = Node.of(transpose, vector);
        }
        return Algebra.times(Algebra.factor(adjoint), product);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DataProduct that && table == that.table && transposed == that.transposed;
    }

    @Override
    public int hashCode() {
        return table.rows() * 31 + table.width();
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
