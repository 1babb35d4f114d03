package dev.ergodic.spark;

import dev.ergodic.core.internal.Require;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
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
                throw new IllegalArgumentException(
                        "the column \"" + column + "\" holds " + numbers[row] + ", which is not an int");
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

    /** Returns a column of any type as text. */
    public String[] strings(String column) {
        int place = placeOf(column);
        return IntStream.range(0, size)
                .mapToObj(row -> present(place, row).toString())
                .toArray(String[]::new);
    }

    /** Returns a column as Spark's {@link Row#get} gives it, nulls included. */
    public List<@Nullable Object> values(String column) {
        int place = placeOf(column);
        List<@Nullable Object> values = new ArrayList<>(size);
        IntStream.range(0, size).forEach(row -> values.add(value(place, row)));
        return values;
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
        if (columns[place] instanceof double[] doubles) {
            return doubles[row];
        }
        return columns[place] instanceof int[] ints ? ints[row] : ((Object[]) columns[place])[row];
    }

    private Object present(int place, int row) {
        Object value = value(place, row);
        Require.that(value != null, "the column \"%s\" holds a null: drop those rows, or fill them in", names[place]);
        return Objects.requireNonNull(value);
    }

    private double number(int place, int row) {
        Object value = present(place, row);
        if (value instanceof Number number) {
            return number.doubleValue();
        }
        if (value instanceof Boolean flag) {
            return flag ? 1 : 0;
        }
        throw new IllegalArgumentException("the column \"" + names[place] + "\" holds the "
                + value.getClass().getSimpleName() + " \"" + value + "\": cast it to a number");
    }
}
