package dev.ergodic.io;

import static dev.ergodic.io.FileFormatException.quote;

import dev.ergodic.core.internal.Require;
import dev.ergodic.io.DataSource.Field;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A CSV or Stan-style JSON file, read into the arrays that a model takes.
 *
 * <p>Nothing is guessed, filled in or dropped: a value that is missing, ambiguous or not of the kind asked for throws
 * a {@link FileFormatException} that says where it is. Only the columns that are asked for need to be complete. An
 * instance is immutable, and every call returns new arrays.
 */
public final class DataFile {
    /** The size of the largest file that is read: 100 MB. */
    public static final int MAX_BYTES = 100_000_000;
    /** The deepest nesting of a JSON file that is read. */
    public static final int MAX_NESTING = 16;

    private static final Set<String> MISSING = Set.of("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null");

    private final Path file;
    private final DataSource source;

    private DataFile(Path file, DataSource source) {
        this.file = file;
        this.source = source;
    }

    /** Reads a table with a header, separated by commas, semicolons or tabs. Names match in any letter case. */
    public static DataFile csv(Path file) throws IOException {
        return csv(file, CsvDialect.defaults());
    }

    /** Reads a table about which something has to be stated. */
    public static DataFile csv(Path file, CsvDialect dialect) throws IOException {
        return new DataFile(file, new CsvTable(file, bytes(file), dialect));
    }

    /** Reads one JSON object of numbers and nested arrays, as Stan does. Names match exactly. */
    public static DataFile json(Path file) throws IOException {
        return new DataFile(file, new JsonData(file, bytes(file)));
    }

    private static byte[] bytes(Path file) throws IOException {
        if (Files.size(file) <= MAX_BYTES) {
            // A pipe has no size, so the read is bounded too.
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(MAX_BYTES + 1);
                if (bytes.length <= MAX_BYTES) {
                    return bytes;
                }
            }
        }
        throw new FileFormatException(file, "the file is larger than the limit of 100 MB");
    }

    /** The names of the columns or variables, in the file's order. */
    public List<String> names() {
        return source.names();
    }

    /** A single number. */
    public double number(String name) {
        return single(name).numbers()[0];
    }

    /** A single whole number. */
    public int integer(String name) {
        return whole(single(name))[0];
    }

    /** A column, or a flat array, of numbers. */
    public double[] doubles(String name) {
        return field(name, 1).numbers();
    }

    /** A column, or a flat array, of whole numbers, as they are written. */
    public int[] ints(String name) {
        return whole(field(name, 1));
    }

    /** Indices that the file counts from 1, as Stan and R do, converted to count from 0. */
    public int[] indicesFromOne(String name) {
        Field field = field(name, 1);
        int[] indices = whole(field);
        for (int i = 0; i < indices.length; i++) {
            if (indices[i] < 1) {
                throw invalid(field, i, "is not an index counted from 1");
            }
            indices[i]--;
        }
        return indices;
    }

    /** A JSON array of rows, as {@code [row][column]}. */
    public double[][] matrix(String name) {
        Field field = field(name, 2);
        double[] flat = field.numbers();
        int rows = field.shape()[0];
        int width = rows == 0 ? 0 : field.shape()[1];
        return IntStream.range(0, rows)
                .mapToObj(row -> Arrays.copyOfRange(flat, row * width, (row + 1) * width))
                .toArray(double[][]::new);
    }

    /** Several columns side by side, as {@code [row][column]}: a matrix of predictors. */
    public double[][] columns(String... names) {
        Require.atLeast("the number of columns", names.length, 1);
        double[][] columns = Arrays.stream(names).map(this::doubles).toArray(double[][]::new);
        for (int c = 1; c < columns.length; c++) {
            if (columns[c].length != columns[0].length) {
                throw new FileFormatException(
                        file,
                        quote(names[0]) + " has " + columns[0].length + " values, but " + quote(names[c]) + " has "
                                + columns[c].length);
            }
        }
        return IntStream.range(0, columns[0].length)
                .mapToObj(row -> Arrays.stream(columns)
                        .mapToDouble(column -> column[row])
                        .toArray())
                .toArray(double[][]::new);
    }

    /** The length of each dimension: none for a number, one for a column, two for a matrix. */
    public int[] shape(String name) {
        return source.field(name).shape().clone();
    }

    /** The numbers of an array of any {@link #shape}, with the last index running fastest. */
    public double[] flattened(String name) {
        return source.field(name).numbers();
    }

    /**
     * A text column as indices, with its levels in order of first appearance. Texts that look like a missing value, or
     * differ only in letter case, spacing or a final full stop, are refused: list the levels if they are meant.
     */
    public Factor factor(String name) {
        Field field = field(name, 1);
        Map<String, String> levels = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        String remedy = ". Correct it, or list the levels in factor(name, levels...) if it is meant";
        for (int i = 0, size = field.size(); i < size; i++) {
            String text = composed(field.text(i));
            if (!seen.add(text)) {
                continue;
            }
            if (text.isEmpty()) {
                throw new FileFormatException(file, field.place(i) + " is empty");
            }
            if (text.indexOf('\uFFFD') >= 0) {
                throw invalid(
                        field,
                        i,
                        "has bytes that are not text in this encoding. Save the file as UTF-8, or state CsvDialect.charset");
            }
            if (MISSING.contains(text)) {
                throw invalid(field, i, "looks like a missing value" + remedy);
            }
            String earlier = levels.putIfAbsent(
                    CsvTable.fold(text.endsWith(".") ? text.substring(0, text.length() - 1) : text), text);
            if (earlier != null && !earlier.equals(text)) {
                throw invalid(
                        field,
                        i,
                        "differs from " + quote(earlier) + " only in letter case, spacing or a full stop" + remedy);
            }
        }
        return factor(name, levels.values().toArray(String[]::new));
    }

    /** A text column as indices into the given levels. Any other text is an error. */
    public Factor factor(String name, String... levels) {
        Field field = field(name, 1);
        Map<String, Integer> positions = new HashMap<>();
        for (int i = 0; i < levels.length; i++) {
            Require.that(positions.put(composed(levels[i]), i) == null, "The level \"%s\" is listed twice", levels[i]);
        }
        int[] indices = new int[field.size()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = positions.getOrDefault(composed(field.text(i)), -1);
            if (indices[i] < 0) {
                throw invalid(field, i, "is not one of the levels " + FileFormatException.some(List.of(levels)));
            }
        }
        return new Factor(indices, List.of(levels));
    }

    /** Unicode has two ways to write an accented letter. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }

    /** R writes a single number as an array of one, so both count. */
    private Field single(String name) {
        Field field = source.field(name);
        if (field.size() != 1) {
            throw new FileFormatException(
                    file, quote(name) + " has " + field.size() + " values, but one was asked for");
        }
        return field;
    }

    private Field field(String name, int rank) {
        Field field = source.field(name);
        int[] shape = field.shape();
        if (shape.length != rank && !Arrays.equals(shape, new int[] {0})) {
            throw new FileFormatException(
                    file,
                    quote(name)
                            + (shape.length == 0 ? " is a single value" : " has the shape " + Arrays.toString(shape))
                            + ", but " + (rank == 1 ? "a flat array" : "an array of rows") + " was asked for");
        }
        return field;
    }

    private int[] whole(Field field) {
        double[] numbers = field.numbers();
        int[] whole = new int[numbers.length];
        for (int i = 0; i < whole.length; i++) {
            whole[i] = (int) numbers[i];
            if (whole[i] != numbers[i]) {
                throw invalid(field, i, "is not a whole number that fits an int");
            }
        }
        return whole;
    }

    private FileFormatException invalid(Field field, int index, String why) {
        return new FileFormatException(file, field.place(index) + ": " + quote(field.text(index)) + " " + why);
    }
}
