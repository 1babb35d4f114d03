package dev.ergodic.io;

import static dev.ergodic.io.FileFormatException.quote;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.IOException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV data file: its named columns, and the numbers in them. */
final class CsvTable implements DataSource {
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum|average):?");

    private final Path file;
    private final CsvDialect dialect;
    private final CsvLayout layout;
    private final CsvCells cells;
    private final List<String> names;
    private final Map<String, List<Integer>> columnsByFoldedName;
    private final int firstRow;
    // Found when first needed. A race only repeats the search.
    private volatile @Nullable Character markOfFile;

    CsvTable(Path file, byte[] bytes, CsvDialect dialect) throws IOException {
        this.file = file;
        this.dialect = dialect;
        layout = CsvLayout.of(bytes, dialect);
        try {
            cells = new CsvCells(bytes, dialect.charset, layout.separator(), dialect.headerLine, Long.MAX_VALUE);
        } catch (CsvParseException e) {
            throw error("cannot be read as CSV: " + e.getMessage()
                    + (e.getCause() == null ? "" : ": " + e.getCause().getMessage()));
        }
        if (cells.rows() == 0) {
            throw error("there is no header: the file is empty"
                    + (dialect.headerLine > 0 ? " from line " + dialect.headerLine : ""));
        }
        names = cells.row(layout.header());
        if (names.stream().anyMatch(name -> name.indexOf(0) >= 0)) {
            throw error("this is not text in " + dialect.charset
                    + ". Save it as CSV in UTF-8, or state CsvDialect.charset");
        }
        columnsByFoldedName =
                IntStream.range(0, names.size()).boxed().collect(Collectors.groupingBy(c -> fold(names.get(c))));
        firstRow = layout.header() + 1;
        checkRows();
    }

    /** A text without the differences that a reader overlooks. */
    static String fold(String text) {
        return SPACES.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC).strip())
                .replaceAll(" ")
                .toLowerCase(Locale.ROOT);
    }

    private void checkRows() {
        int last = cells.rows() - 1;
        for (int row = firstRow; row <= last; row++) {
            // A cell too many or too few shifts its neighbours into the wrong columns.
            if (cells.width(row) < names.size() || cells.filledWidth(row) > cells.width(layout.header())) {
                throw error("line " + cells.line(row) + " has " + cells.width(row) + " cell(s), starting with "
                        + quote(cells.cell(row, 0))
                        + ", but the header on line " + cells.line(layout.header()) + " has " + names.size()
                        + ". Look for a missing cell, a note, a stray quote, or an unquoted "
                        + quote(String.valueOf(layout.separator())));
            }
            if ((row == last || cells.line(row + 1) > cells.line(row) + 1)
                    && cells.row(row).stream().anyMatch(this::holdsWholeRows)) {
                throw error("a quote opens on line " + cells.line(row)
                        + " and takes in the rows below it. Close it or remove it");
            }
            if (names.size() == 1 && row > firstRow && cells.followsBlankRow(row)) {
                throw error("the line above line " + cells.line(row)
                        + " is empty, which in a single column may be a missing value. Fill it in or remove it");
            }
        }
        String label = cells.row(last).stream()
                .filter(cell -> !cell.isEmpty())
                .findFirst()
                .orElse("");
        if (last > firstRow
                && TOTAL.matcher(label).matches()
                && IntStream.range(firstRow, last)
                        .noneMatch(row -> cells.row(row).contains(label))) {
            throw error("line " + cells.line(last) + " starts with " + quote(label)
                    + " and looks like a summary of the rows above. Remove it, or rename it if it is data");
        }
    }

    /** Whether a cell of several lines has just the separators that its lines would have as rows. */
    private boolean holdsWholeRows(String cell) {
        long breaks = cell.lines().filter(line -> !line.isBlank()).count() - 1;
        return breaks > 0
                && cell.chars().filter(c -> c == layout.separator()).count()
                        == breaks * (cells.width(layout.header()) - 1);
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public Field field(String name) {
        List<Integer> similar = columnsByFoldedName.getOrDefault(fold(name), List.of());
        List<Integer> exact = similar.stream()
                .filter(column -> names.get(column).equals(name))
                .toList();
        List<Integer> found = exact.isEmpty() ? similar : exact;
        if (found.isEmpty()) {
            throw error("there is no column " + quote(name) + ". The header on line " + cells.line(layout.header())
                    + " has " + FileFormatException.some(names)
                    + ". If that is not the header, state CsvDialect.headerLine or separator");
        }
        if (found.size() > 1) {
            throw error(
                    "columns " + (found.get(0) + 1) + " and " + (found.get(1) + 1) + " are both named " + quote(name));
        }
        return new Column(found.getFirst());
    }

    /** The decimal mark on which all columns that imply one agree. */
    private char markOfFile() {
        Character mark = markOfFile;
        if (mark == null) {
            int[] marks = IntStream.range(0, names.size())
                    .map(column -> new Column(column).impliedMark())
                    .filter(implied -> implied != CsvDialect.DETECT)
                    .distinct()
                    .toArray();
            mark = marks.length == 1 ? (char) marks[0] : CsvDialect.DETECT;
            markOfFile = mark;
        }
        return mark;
    }

    private FileFormatException error(String message) {
        return new FileFormatException(file, message);
    }

    private final class Column implements Field {
        private final int column;

        Column(int column) {
            this.column = column;
        }

        @Override
        public int[] shape() {
            return new int[] {cells.rows() - firstRow};
        }

        @Override
        public String text(int index) {
            return cells.cell(firstRow + index, column);
        }

        @Override
        public String place(int index) {
            return "line " + cells.line(firstRow + index) + ", column " + quote(names.get(column));
        }

        @Override
        public double[] numbers() {
            char mark = dialect.decimalMark == CsvDialect.DETECT ? decimalMark() : dialect.decimalMark;
            double[] numbers = new double[size()];
            for (int i = 0; i < numbers.length; i++) {
                String text = text(i);
                numbers[i] = Numerals.parse(text, mark);
                if (Double.isNaN(numbers[i])) {
                    throw error(place(i)
                            + (text.isEmpty() ? " is empty" : ": " + quote(text) + " is not a number")
                            + (Numerals.impliedMark(text) == CsvDialect.DETECT
                                    ? ""
                                    : " with '" + mark + "' as the column's decimal mark"));
                }
            }
            return numbers;
        }

        /** The first decimal mark that a cell implies. */
        private char impliedMark() {
            return (char) IntStream.range(0, size())
                    .map(i -> Numerals.impliedMark(text(i)))
                    .filter(mark -> mark != CsvDialect.DETECT)
                    .findFirst()
                    .orElse(CsvDialect.DETECT);
        }

        /** 1.234 is read as the rest of its column says, or else the rest of the file. */
        private char decimalMark() {
            char mark = impliedMark();
            if (mark != CsvDialect.DETECT) {
                return mark;
            }
            for (int i = 0, size = size(); i < size; i++) {
                String text = text(i);
                boolean comma = text.indexOf(',') >= 0;
                if ((comma || text.indexOf('.') >= 0) && !Double.isNaN(Numerals.parse(text, '.'))) {
                    mark = markOfFile();
                    boolean plainCsv = !comma && (layout.separator() == ',' || names.size() == 1);
                    if (mark == CsvDialect.DETECT && !plainCsv) {
                        throw error(place(i) + ": " + quote(text) + " could be " + Numerals.parse(text, '.') + " or "
                                + Numerals.parse(text, ',') + ". State CsvDialect.decimalMark");
                    }
                }
            }
            return mark == CsvDialect.DETECT ? '.' : mark;
        }
    }
}
