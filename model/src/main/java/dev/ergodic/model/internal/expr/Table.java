package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import org.jspecify.annotations.Nullable;

/**
 * A constant matrix in blocks of rows. Within a block each column is an array of its own, as SIMD needs, and a block is
 * short enough for the work on it to stay in the processor's cache.
 */
public final class Table {
    /** The number of rows in every block but the last. */
    public static final int BLOCK = 1024;

    private final double[][][] blocks;
    private final int rows;
    private final int width;
    private double @Nullable [] sharedFlat;
    private volatile @Nullable Boolean finite;

    private Table(int rows, int width) {
        this.rows = rows;
        this.width = width;
        blocks = new double[blockCount(rows)][width][];
        for (int block = 0; block < blocks.length; block++) {
            for (int j = 0; j < width; j++) {
                blocks[block][j] = new double[Math.min(BLOCK, rows - block * BLOCK)];
            }
        }
    }

    /** Returns the number of blocks that hold so many rows. It is at least one. */
    public static int blockCount(int rows) {
        return (rows - 1) / BLOCK + 1;
    }

    /** Copies rows of the given length. */
    public static Table ofRows(double[][] rows, int width) {
        Table table = new Table(rows.length, width);
        for (int i = 0; i < rows.length; i++) {
            table.setRow(i, rows[i], 0);
        }
        return table;
    }

    /** Copies at least one column. */
    public static Table ofColumns(double[][] columns) {
        Table table = new Table(columns[0].length, columns.length);
        for (int block = 0; block < table.blocks.length; block++) {
            for (int j = 0; j < columns.length; j++) {
                double[] part = table.blocks[block][j];
                System.arraycopy(columns[j], block * BLOCK, part, 0, part.length);
            }
        }
        return table;
    }

    /** Copies values that come row after row. */
    static Table ofFlat(double[] values, int rows, int width) {
        Table table = new Table(rows, width);
        for (int i = 0; i < rows; i++) {
            table.setRow(i, values, i * width);
        }
        return table;
    }

    private void setRow(int row, double[] values, int from) {
        double[][] block = blocks[row / BLOCK];
        for (int j = 0; j < block.length; j++) {
            block[j][row % BLOCK] = values[from + j];
        }
    }

    public int rows() {
        return rows;
    }

    public int width() {
        return width;
    }

    public double get(int row, int column) {
        return blocks[row / BLOCK][column][row % BLOCK];
    }

    /** Returns the columns of a block, which must not be changed. */
    public double[][] block(int block) {
        return blocks[block];
    }

    /** Returns a copy of a column. */
    public double[] column(int column) {
        double[] values = new double[rows];
        for (int block = 0; block < blocks.length; block++) {
            System.arraycopy(blocks[block][column], 0, values, block * BLOCK, blocks[block][column].length);
        }
        return values;
    }

    /** Returns a copy of the values, row after row. */
    double[] flat() {
        double[] values = new double[rows * width];
        for (int i = 0; i < rows; i++) {
            copyRow(i, values, i * width);
        }
        return values;
    }

    /** Returns one {@link #flat()} for all to read, or null if it would take over a quarter of the free heap. */
    synchronized double @Nullable [] sharedFlat() {
        Runtime runtime = Runtime.getRuntime();
        long free = runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
        long affordable = Math.min(1 << 30, free / 4 / Double.BYTES);
        if (sharedFlat == null && (long) rows * width <= affordable) {
            sharedFlat = flat();
        }
        return sharedFlat;
    }

    void copyRow(int row, double[] values, int from) {
        for (int j = 0; j < width; j++) {
            values[from + j] = get(row, j);
        }
    }

    /** Returns a copy of the given rows. */
    public Table select(int[] chosen) {
        Table table = new Table(chosen.length, width);
        for (int i = 0; i < chosen.length; i++) {
            for (int j = 0; j < width; j++) {
                table.blocks[i / BLOCK][j][i % BLOCK] = get(chosen[i], j);
            }
        }
        return table;
    }

    /** Sets {@code out} to the product of one block and a vector. */
    public void times(int block, double[] vector, double[] out) {
        int only = onlyNonZero(vector);
        if (only >= 0 && isFinite()) {
            Loops.affine(vector[only], blocks[block][only], 0, out);
        } else {
            Loops.combine(blocks[block], vector, out);
        }
    }

    /** Returns a place outside which all are zero, as in the axes that give a Hessian's columns; or −1. */
    private static int onlyNonZero(double[] vector) {
        int found = -1;
        for (int j = 0; j < vector.length; j++) {
            if (vector[j] != 0) {
                if (found >= 0) {
                    return -1;
                }
                found = j;
            }
        }
        return found >= 0 || vector.length == 0 ? found : 0;
    }

    /** Only a finite column vanishes when it is multiplied by zero. */
    private boolean isFinite() {
        Boolean known = finite;
        if (known == null) {
            known = true;
            for (double[][] block : blocks) {
                for (double[] column : block) {
                    known &= Vectors.firstNonFinite(column) < 0;
                }
            }
            finite = known;
        }
        return known;
    }

    /** Adds the product of one block's transpose and a vector to {@code out}. */
    public void addTransposeTimes(int block, double[] vector, Sums sums, double[] out) {
        double[][] columns = blocks[block];
        int j = 0;
        for (; j < columns.length - 3 && vector.length < 2 * Sums.SHORT; j += 4) {
            addFourDots(columns, j, vector, out);
        }
        for (; j < columns.length; j++) {
            out[j] += sums.dot(columns[j], vector);
        }
    }

    /** A dot product waits for its loads, and four at once share those of the vector. */
    private static void addFourDots(double[][] columns, int first, double[] vector, double[] out) {
        double[] a = columns[first];
        double[] b = columns[first + 1];
        double[] c = columns[first + 2];
        double[] d = columns[first + 3];
        double sumA = 0;
        double sumB = 0;
        double sumC = 0;
        double sumD = 0;
        for (int i = 0; i < vector.length; i++) {
            double x = vector[i];
            sumA += a[i] * x;
            sumB += b[i] * x;
            sumC += c[i] * x;
            sumD += d[i] * x;
        }
        out[first] += sumA;
        out[first + 1] += sumB;
        out[first + 2] += sumC;
        out[first + 3] += sumD;
    }
}
