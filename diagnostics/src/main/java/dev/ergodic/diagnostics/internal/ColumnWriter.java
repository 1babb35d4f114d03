package dev.ergodic.diagnostics.internal;

/**
 * Writes columns into a table of rows, for one thread. It holds a few back and writes them together, since one alone
 * would fetch a cache line, and often a page, for each number.
 */
public final class ColumnWriter {
    private static final int TOGETHER = 16;

    private final double[][] table;
    private final double[][] held = new double[TOGETHER][];
    private final int[] columns = new int[TOGETHER];
    private int count;

    /** Ties the writer to a table, whose other columns other writers may fill at the same time. */
    public ColumnWriter(double[][] table) {
        this.table = table;
    }

    /** Copies the first values, as many as there are rows. They reach the table by the next {@link #flush()}. */
    public void write(int column, double[] values) {
        if (held[count] == null) {
            held[count] = new double[table.length];
        }
        System.arraycopy(values, 0, held[count], 0, table.length);
        columns[count++] = column;
        if (count == TOGETHER) {
            flush();
        }
    }

    /** Writes the columns that are held back. */
    public void flush() {
        for (int i = 0; i < table.length; i++) {
            double[] row = table[i];
            for (int k = 0; k < count; k++) {
                row[columns[k]] = held[k][i];
            }
        }
        count = 0;
    }
}
