package dev.ergodic.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.collect_list;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.sort_array;
import static org.apache.spark.sql.functions.struct;
import static org.apache.spark.sql.functions.xxhash64;

import dev.ergodic.core.Plan;
import dev.ergodic.core.internal.Require;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;

/**
 * One fit for each group of a dataset. Immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * Dataset<Row> fits = GroupFits.of(sales, "shop").fit(rows -> Sampling.of(model(rows)).using(Nuts.defaults()));
 * }</pre>
 *
 * <p>A group's result depends on its key, its rows and the {@link #seed} alone: not on other groups, on partitioning or
 * on the order of the rows.
 */
public final class GroupFits {
    /** Enough that slow groups even out. */
    private static final int TASKS_PER_CORE = 8;

    private static final List<DataType> NARROW_INTEGERS =
            List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType);

    private final Dataset<?> data;
    private final int[] keys;
    private final int[] order;
    private final long seed;
    private final boolean draws;

    /** Says how to fit one group. It runs on executors, so it may capture only what is serialisable. */
    @FunctionalInterface
    public interface Planner extends Serializable {
        /** Returns the plan for these rows. Its seed and its number of threads are then set for it. */
        Plan<?> plan(SparkRows rows) throws Exception;
    }

    private GroupFits(Dataset<?> data, int[] keys, int[] order, long seed, boolean draws) {
        this.data = data;
        this.keys = keys;
        this.order = order;
        this.seed = seed;
        this.draws = draws;
    }

    /** Groups the rows by one or more columns. A null is a key like any other. */
    public static GroupFits of(Dataset<?> data, String... keyColumns) {
        Require.that(keyColumns.length > 0, "name at least one column to group by");
        return new GroupFits(data, places(data, keyColumns), new int[0], 0, false);
    }

    /**
     * Hands each group's rows over in ascending order of these columns, as a time series needs. A dataset has no order
     * of its own, so what this leaves open is settled by the other columns, from left to right.
     */
    public GroupFits orderBy(String... columns) {
        return new GroupFits(data, keys, places(data, columns), seed, draws);
    }

    /** Sets the seed from which, with its key, each group's seed is made. The default is 0. */
    public GroupFits seed(long value) {
        return new GroupFits(data, keys, order, value, draws);
    }

    /** Adds the columns {@code draws} and {@code logWeights} to the result. */
    public GroupFits withDraws() {
        return new GroupFits(data, keys, order, seed, true);
    }

    /**
     * Returns a row for each group: its key, its summary and its verdict, or the error that it met. Like any dataset it
     * is computed anew for each action, so cache it or write it out.
     *
     * @throws IllegalArgumentException naming what the planner captures, if that is not serialisable
     */
    public Dataset<Row> fit(Planner planner) {
        StructField[] fields = data.schema().fields();
        FitRows output =
                new FitRows(Arrays.stream(keys).mapToObj(key -> fields[key]).toList(), draws);
        int[] sorting = IntStream.concat(Arrays.stream(order), IntStream.range(0, fields.length))
                .distinct()
                .toArray();
        String[] names =
                Arrays.stream(sorting).mapToObj(place -> fields[place].name()).toArray(String[]::new);
        Column[] keyColumns = Columns.at(Arrays.stream(keys));
        Dataset<Row> fits = Columns.byPlace(data)
                .groupBy(keyColumns)
                .agg(sort_array(collect_list(struct(Columns.at(Arrays.stream(sorting)))))
                        .as("rows"))
                .select(struct(keyColumns), seedOf(keyColumns), col("rows"))
                // Spark sizes tasks by their bytes, and would give one of them all these small but costly groups.
                .repartition(TASKS_PER_CORE * data.sparkSession().sparkContext().defaultParallelism())
                .map(new Fit(new Shipped<>(planner), names, output), Encoders.row(output.schema()));
        return output.finish(fits);
    }

    private Column seedOf(Column[] keyColumns) {
        List<Column> parts = new ArrayList<>(List.of(lit(seed)));
        for (int k = 0; k < keys.length; k++) {
            // The hash skips nulls, and would tell 7 from 7L, between which the reader of a file chooses.
            boolean narrow =
                    NARROW_INTEGERS.contains(data.schema().fields()[keys[k]].dataType());
            parts.add(keyColumns[k].isNull());
            parts.add(narrow ? keyColumns[k].cast(DataTypes.LongType) : keyColumns[k]);
        }
        return xxhash64(parts.toArray(Column[]::new));
    }

    private static int[] places(Dataset<?> data, String[] columns) {
        List<String> names = List.of(data.columns());
        return Arrays.stream(columns)
                .mapToInt(column -> Columns.placeOf(names, column))
                .distinct()
                .toArray();
    }

    private record Fit(Shipped<Planner> planner, String[] names, FitRows output) implements MapFunction<Row, Row> {
        @Override
        public Row call(Row group) {
            Planner user = planner.get();
            Row key = group.getStruct(0);
            long seed = group.getLong(1);
            SparkRows rows = new SparkRows(names, group.getList(2));
            int threads = (int) Math.ceil(TaskContext.get().cpuAmount().doubleValue());
            try {
                Plan<?> plan = user.plan(rows).seed(seed).threads(threads);
                return output.of(key, rows.size(), seed, plan.run());
            } catch (Exception | AssertionError | StackOverflowError failure) {
                return output.failed(key, rows.size(), seed, failure);
            }
        }
    }
}
