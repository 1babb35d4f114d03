package dev.ergodic.spark;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a group or a shard, as the arrays that a model takes. Each method returns a new array, and refuses a
 * column that is unknown, holds a null or is of another type.
 */
public final class SparkRows implements Serializable {
    private static final long serialVersionUID = 1;

    private final String[] names;
    /** Each is a {@code double[]} or an {@code int[]} if all its values are of that type, and else an {@code Object[]}. */
    private final Object[] columns;

    private final int size;

    /** Takes the first fields of each row, one for each name. */
    SparkRows(String[] names, List<Row> rows) {
        this.names = names;
        size = rows.size();
        columns = new Object[names.length];
        Arrays.setAll(
                columns, place -> pack(rows.stream().map(row -> row.get(place)).toArray()));
    }

    /** Returns the number of rows. */
    public int size() {
        return size;
    }

    /** Returns a column of numbers. True is 1 and false 0. */
    public double[] doubles(String column) {
        int place = placeOf(column);
        if (columns[place] instanceof double[] doubles) {
            return doubles.clone();
        }
        return IntStream.range(0, size).mapToDouble(row -> number(place, row)).toArray();
    }

    /** Returns a column of whole numbers, such as counts or indices. True is 1 and false 0. */
    public int[] ints(String column) {
        double[] numbers = doubles(column);
        int[] whole = new int[size];
        for (int row = 0; row < size; row++) {
            whole[row] = (int) numbers[row];
            if (whole[row] != numbers[row]) {
                throw refusal(column, numbers[row] + ", which is not an int");
            }
        }
        return whole;
    }

    /** Returns columns of numbers as a matrix, indexed by row and column. */
    public double[][] matrix(String... columnNames) {
        double[][] matrix = new double[size][columnNames.length];
        for (int k = 0; k < columnNames.length; k++) {
            double[] column = doubles(columnNames[k]);
            for (int row = 0; row < size; row++) {
                matrix[row][k] = column[row];
            }
        }
        return matrix;
    }

    /** Returns a column of any type as text, with bytes in hexadecimal. */
    public String[] strings(String column) {
        int place = placeOf(column);
        return IntStream.range(0, size)
                .mapToObj(row -> present(place, row))
                .map(value -> value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString())
                .toArray(String[]::new);
    }

    /** Returns a column as Spark's {@link Row#get} gives it, nulls included. */
    public List<@Nullable Object> values(String column) {
        int place = placeOf(column);
        List<@Nullable Object> values = new ArrayList<>(size);
        IntStream.range(0, size).forEach(row -> values.add(value(place, row)));
        return values;
    }

    List<Row> asRows() {
        return IntStream.range(0, size).mapToObj(this::row).toList();
    }

    Row row(int row) {
        Object[] fields = new Object[names.length];
        Arrays.setAll(fields, place -> value(place, row));
        return RowFactory.create(fields);
    }

    private static Object pack(Object[] values) {
        if (Arrays.stream(values).allMatch(Double.class::isInstance)) {
            return Arrays.stream(values).mapToDouble(Double.class::cast).toArray();
        }
        return Arrays.stream(values).allMatch(Integer.class::isInstance)
                ? Arrays.stream(values).mapToInt(Integer.class::cast).toArray()
                : values;
    }

    private int placeOf(String column) {
        return Columns.placeOf(Arrays.asList(names), column);
    }

    private @Nullable Object value(int place, int row) {
        return switch (columns[place]) {
            case double[] doubles -> doubles[row];
            case int[] ints -> ints[row];
            case Object boxed -> ((Object[]) boxed)[row];
        };
    }

    private Object present(int place, int row) {
        Object value = value(place, row);
        if (value == null) {
            throw refusal(names[place], "a null: drop those rows, or fill them in");
        }
        return value;
    }

    private double number(int place, int row) {
        return switch (present(place, row)) {
            case Number number -> number.doubleValue();
            case Boolean flag -> flag ? 1 : 0;
            case Object other ->
                throw refusal(
                        names[place],
                        "the " + other.getClass().getSimpleName() + " \"" + other + "\": cast it to a number");
        };
    }

    private static IllegalArgumentException refusal(String column, String held) {
        return new IllegalArgumentException("the column \"" + column + "\" holds " + held);
    }
}
