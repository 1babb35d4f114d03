package dev.ergodic.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.util.stream.IntStream;

/**
 * The separator and the header row of a table, found from its first rows. A wrong finding cannot give wrong data
 * silently, because columns are asked for by name.
 *
 * @param header the index of the header among the rows that are not blank
 * @param agreement how many rows have as many cells as the header, or 0 if this is no table of several columns
 */
record CsvLayout(char separator, int header, long agreement) {
    private static final int SAMPLE_ROWS = 200;

    static CsvLayout of(byte[] bytes, CsvDialect dialect) throws IOException {
        if (dialect.separator != CsvDialect.DETECT) {
            return with(dialect.separator, bytes, dialect);
        }
        // A single column is read with semicolons, which leaves decimal commas whole. Commas also lose a tie.
        CsvLayout best = new CsvLayout(';', 0, 0);
        for (char separator : new char[] {'\t', ';', ',', '|'}) {
            CsvLayout layout = with(separator, bytes, dialect);
            best = layout.agreement > best.agreement ? layout : best;
        }
        return best;
    }

    private static CsvLayout with(char separator, byte[] bytes, CsvDialect dialect) throws IOException {
        CsvCells sample;
        try {
            sample = new CsvCells(bytes, dialect.charset, separator, dialect.headerLine, SAMPLE_ROWS);
        } catch (CsvParseException _) {
            return new CsvLayout(separator, 0, 0);
        }
        if (sample.rows() == 0) {
            return new CsvLayout(separator, 0, 0);
        }
        int header = dialect.headerLine > 0 ? 0 : header(sample);
        int width = sample.width(header);
        boolean table = width > 1 && !isNumeric(sample, header);
        long agreement = IntStream.range(header, sample.rows())
                .filter(row -> sample.width(row) == width)
                .count();
        return new CsvLayout(separator, header, table ? agreement : 0);
    }

    /** Titles are narrower than the table: the header is the first row as wide as most, or else the one above numbers. */
    private static int header(CsvCells sample) {
        int[] widths = IntStream.range(0, sample.rows())
                .map(sample::filledWidth)
                .sorted()
                .toArray();
        int usual = widths[widths.length / 2];
        int row = 0;
        while (sample.filledWidth(row) < usual) {
            row++;
        }
        return row > 0 && isNumeric(sample, row) ? row - 1 : row;
    }

    private static boolean isNumeric(CsvCells sample, int row) {
        return sample.row(row).stream().allMatch(cell -> !Double.isNaN(Numerals.parse(cell, '.')));
    }
}
