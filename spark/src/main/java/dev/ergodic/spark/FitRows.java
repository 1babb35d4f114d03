package dev.ergodic.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.map_from_entries;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Result;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The rows that {@link GroupFits} returns. */
final class FitRows implements Serializable {
    private static final long serialVersionUID = 1;
    private static final String ESTIMATES = "mean: double, sd: double, q5: double, median: double, q95: double,"
            + " mcseMean: double, mcseSd: double, essBulk: double, essTail: double, rhat: double";
    private static final String VERDICT = "rows int, seed bigint, error string, converged boolean,"
            + " approximate boolean, problems array<string>,"
            + " summary array<struct<name: string, value: struct<" + ESTIMATES + ">>>";
    private static final String DRAWS =
            ", draws array<struct<name: string, value: array<array<double>>>>, logWeights array<double>";

    private final StructType schema;
    private final boolean draws;

    FitRows(List<StructField> keys, boolean draws) {
        StructField[] own =
                StructType.fromDDL(draws ? VERDICT + DRAWS : VERDICT).fields();
        for (StructField key : keys) {
            Require.that(
                    Arrays.stream(own).noneMatch(field -> field.name().equalsIgnoreCase(key.name())),
                    "the result has a column \"%s\" of its own: rename the key",
                    key.name());
        }
        schema = new StructType(Stream.concat(keys.stream(), Arrays.stream(own)).toArray(StructField[]::new));
        this.draws = draws;
    }

    /** Returns the schema of the rows as they are made, with a list of entries for each map. */
    StructType schema() {
        return schema;
    }

    /** Turns the lists of entries into maps, which keep their order. */
    Dataset<Row> finish(Dataset<Row> fits) {
        Dataset<Row> named = fits.withColumn("summary", map_from_entries(col("summary")));
        return draws ? named.withColumn("draws", map_from_entries(col("draws"))) : named;
    }

    Row of(Row key, int rows, long seed, Result result) {
        Summary summary = result.summary();
        return row(
                key,
                rows,
                seed,
                null,
                summary.converged(),
                summary.approximate(),
                summary.problems().stream().map(Problem::toString).toArray(),
                summary.variables().stream().map(FitRows::entry).toArray(),
                draws
                        ? result.names().stream()
                                .map(name -> RowFactory.create(name, series(result, name)))
                                .toArray()
                        : null,
                draws && result instanceof WeightedDraws weighted ? weighted.logWeights() : null);
    }

    Row failed(Row key, int rows, long seed, Throwable failure) {
        return row(key, rows, seed, failure.toString(), false, false, new Object[0]);
    }

    /** Fields beyond the schema are dropped, and those that are missing are null. */
    private Row row(Row key, @Nullable Object... own) {
        @Nullable Object[] fields = new Object[schema.size()];
        for (int k = 0; k < key.size(); k++) {
            fields[k] = key.get(k);
        }
        System.arraycopy(own, 0, fields, key.size(), Math.min(own.length, fields.length - key.size()));
        return RowFactory.create(fields);
    }

    private static Row entry(VariableSummary v) {
        return RowFactory.create(
                v.name(),
                RowFactory.create(
                        v.mean(),
                        v.sd(),
                        v.q5(),
                        v.median(),
                        v.q95(),
                        v.mcseMean(),
                        v.mcseSd(),
                        v.essBulk(),
                        v.essTail(),
                        v.rhat()));
    }

    /** Returns a series for each chain or walker, a single one for other draws, and none if there are no draws. */
    private static double[][] series(Result result, String name) {
        return switch (result) {
            case Chains chains -> chains.values(name);
            case Walkers walkers ->
                Arrays.stream(walkers.values(name)).flatMap(Arrays::stream).toArray(double[][]::new);
            case WeightedDraws weighted -> new double[][] {weighted.values(name)};
            case Particles particles -> new double[][] {particles.values(name)};
            case Draws independent -> new double[][] {independent.values(name)};
            default -> new double[0][];
        };
    }
}
