package dev.ergodic.examples.tour;

import dev.ergodic.io.chart.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;

/** The numbers of an experiment, which the page, the CSV files and the tests all read. A cell is a number or a label. */
final class Table {
    private final String name;
    private final String caption;
    private final List<SequencedMap<String, Object>> rows = new ArrayList<>();

    /** Creates an empty table, which is saved as {@code name.csv}. */
    Table(String name, String caption) {
        this.name = name;
        this.caption = caption;
    }

    /** Starts a row with its first cell. Every row must get the same columns. */
    Table row(String header, Object cell) {
        rows.add(new LinkedHashMap<>());
        return put(header, cell);
    }

    /** Adds a cell to the last row. NaN leaves it empty. */
    Table put(String header, Object cell) {
        rows.getLast().put(header, cell);
        return this;
    }

    String name() {
        return name;
    }

    String caption() {
        return caption;
    }

    List<String> headers() {
        return List.copyOf(rows.getFirst().keySet());
    }

    List<List<Object>> cells() {
        return rows.stream().map(row -> List.copyOf(row.values())).toList();
    }

    double[] column(String header) {
        return rows.stream().mapToDouble(row -> number(row, header)).toArray();
    }

    /** Returns a number from the row that starts with this cell. */
    double get(Object first, String header) {
        return rows.stream()
                .filter(row -> row.firstEntry().getValue().equals(first))
                .mapToDouble(row -> number(row, header))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(name + " has no row " + first));
    }

    /** Plots a column against the first, as joined dots. */
    Series connected(String header) {
        return Series.connected(header, column(headers().getFirst()), column(header));
    }

    /** Plots a column against the first, as dots. */
    Series points(String header) {
        return Series.points(header, column(headers().getFirst()), column(header));
    }

    private double number(Map<String, Object> row, String header) {
        if (row.get(header) instanceof Number number) {
            return number.doubleValue();
        }
        throw new IllegalArgumentException(name + " has no numbers under " + header);
    }
}
