package dev.ergodic.spark;

import dev.ergodic.core.internal.Require;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** Refers to a dataset's columns by place, so that no dot in a name, nor a column of ours, can confuse Spark. */
final class Columns {
    private Columns() {}

    /** Returns the data with its columns renamed for {@link #at}. */
    static Dataset<Row> byPlace(Dataset<?> data) {
        return data.toDF(IntStream.range(0, data.columns().length)
                .mapToObj(Columns::name)
                .toArray(String[]::new));
    }

    static Column[] at(IntStream places) {
        return places.mapToObj(place -> functions.col(name(place))).toArray(Column[]::new);
    }

    static int placeOf(List<String> names, String name) {
        int place = names.indexOf(name);
        Require.that(place >= 0, "there is no column \"%s\": the columns are %s", name, names);
        Require.that(place == names.lastIndexOf(name), "two columns are named \"%s\"", name);
        return place;
    }

    private static String name(int place) {
        return "c" + place;
    }
}
