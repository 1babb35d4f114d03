package dev.ergodic.io;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** The rows of a CSV file that are not blank, without padding, packed into one text to keep memory near file size. */
final class CsvCells {
    private final StringBuilder text = new StringBuilder();
    private final int[] cellEnds;
    private final int[] rowEnds;
    private final int[] lines;
    private final BitSet afterBlank = new BitSet();

    /** Reads up to {@code limit} records that start at {@code firstLine} or later. Throws {@link CsvParseException}. */
    CsvCells(byte[] bytes, Charset charset, char separator, int firstLine, long limit) throws IOException {
        IntStream.Builder cells = IntStream.builder().add(0);
        IntStream.Builder rows = IntStream.builder().add(0);
        IntStream.Builder starts = IntStream.builder();
        int cellCount = 0;
        int rowCount = 0;
        try (CsvReader<CsvRecord> reader = CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(true)
                .ofCsvRecord(new ByteArrayInputStream(bytes), charset)) {
            for (CsvRecord record : reader) {
                if (record.getStartingLineNumber() < firstLine) {
                    continue;
                }
                if (isBlank(record)) {
                    afterBlank.set(rowCount);
                    continue;
                }
                for (String field : record.getFields()) {
                    cells.add(text.append(strip(field)).length());
                }
                cellCount += record.getFieldCount();
                rows.add(cellCount);
                starts.add((int) record.getStartingLineNumber());
                if (++rowCount == limit) {
                    break;
                }
            }
        }
        cellEnds = cells.build().toArray();
        rowEnds = rows.build().toArray();
        lines = starts.build().toArray();
    }

    private static boolean isBlank(CsvRecord record) {
        for (int i = 0; i < record.getFieldCount(); i++) {
            if (!strip(record.getField(i)).isEmpty()) {
                return false;
            }
        }
        return true;
    }

    /** Text pasted from a web page is padded with no-break spaces, which {@link String#strip} keeps. */
    private static String strip(String field) {
        return field.replace('\u00a0', ' ').strip();
    }

    int rows() {
        return lines.length;
    }

    /** The line on which a row starts, counted from 1. */
    int line(int row) {
        return lines[row];
    }

    boolean followsBlankRow(int row) {
        return afterBlank.get(row);
    }

    int width(int row) {
        return rowEnds[row + 1] - rowEnds[row];
    }

    /** The width without the empty cells at the end, with which spreadsheets pad short rows. */
    int filledWidth(int row) {
        int end = rowEnds[row + 1];
        while (cellEnds[end] == cellEnds[end - 1]) {
            end--;
        }
        return end - rowEnds[row];
    }

    String cell(int row, int column) {
        int cell = rowEnds[row] + column;
        return text.substring(cellEnds[cell], cellEnds[cell + 1]);
    }

    List<String> row(int row) {
        return IntStream.range(0, filledWidth(row))
                .mapToObj(column -> cell(row, column))
                .toList();
    }
}
