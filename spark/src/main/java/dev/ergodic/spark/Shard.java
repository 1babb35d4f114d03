package dev.ergodic.spark;

import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** A block of rows in Spark's cache, with the model of those rows. One that comes back from disk builds it again. */
final class Shard implements Serializable {
    private static final long serialVersionUID = 1;

    final SparkRows rows;
    final long fingerprint;

    private final String[] names;
    private final Shipped<ShardedModel.Builder> builder;
    private transient @Nullable Model model;
    private transient @Nullable ModelEvaluator evaluator;

    /** Takes rows that have their hash after the named fields. */
    Shard(String[] names, List<Row> hashedRows, Shipped<ShardedModel.Builder> builder) {
        this.names = names;
        this.builder = builder;
        rows = new SparkRows(names, hashedRows);
        fingerprint =
                hashedRows.stream().mapToLong(row -> row.getLong(names.length)).sum();
        // Built now, so that Spark counts it when it sizes the cache.
        model = model();
    }

    synchronized Model model() {
        if (model == null) {
            model = builder.get().model(rows);
        }
        return model;
    }

    /** Returns the model of other rows with the same columns. */
    Model modelOf(List<Row> others) {
        return builder.get().model(new SparkRows(names, others));
    }

    /** The jobs of several chains take turns, which spares a set of arrays for each. */
    synchronized double[] answer(Query query) {
        if (evaluator == null) {
            evaluator = model().evaluator();
        }
        return query.of(evaluator);
    }
}
