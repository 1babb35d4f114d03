package dev.ergodic.spark;

import dev.ergodic.core.Mode;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.samplers.approximate.PosteriorMode;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A model of more rows than one machine holds, for any sampler. The rows stay cached on the executors, and the sampler
 * runs on the driver. The log density and its derivatives are exact sums in a fixed order, and each is one Spark job.
 *
 * <p>Minibatches need no job. They come from up to 100,000 rows on the driver, corrected to have the gradient and
 * Hessian of all the rows at the {@link #mode()}.
 */
public final class ShardedModel implements Target<ModelEvaluator>, AutoCloseable {
    private static final int PATTERN_ROWS = 64;
    private static final int SUBSAMPLE_ROWS = 100_000;
    private static final int SUBSAMPLE_VALUES = 5_000_000;

    private final Shards shards;
    private final Function<List<Row>, Model> models;
    private final int subsampleRows;
    private final Model pattern;
    private final SharedTerms shared;
    private @Nullable Mode mode;
    private @Nullable Subsample subsample;

    /**
     * Builds the model of some of the rows, as if they were all. Whatever rows it gets, it must declare the same
     * parameters and priors, and each row's term may use no other row. It runs on executors, so it may capture only what
     * is serialisable.
     */
    @FunctionalInterface
    public interface Builder extends Serializable {
        /** Returns the model of these rows. */
        Model model(SparkRows rows);
    }

    private ShardedModel(Shards shards, Function<List<Row>, Model> unchecked, int subsampleRows) {
        Require.that(shards.rows() > 0, "the dataset has no rows");
        this.shards = shards;
        this.subsampleRows = subsampleRows;
        List<Row> few = shards.sample(PATTERN_ROWS);
        pattern = unchecked.apply(few);
        models = ShardCheck.like(pattern, unchecked);
        ShardCheck.requireSameParameters(pattern, shards);
        ShardCheck.requireSumOverRows(pattern, few, unchecked);
        ShardCheck.requireSumOverShard(shards);
        shared = SharedTerms.of(few, models);
    }

    /**
     * Reads the data and caches them, in their present partitions, until {@link #close()}.
     *
     * @throws IllegalArgumentException if the builder captures what is not serialisable, or breaks its rules
     */
    public static ShardedModel of(Dataset<?> data, Builder builder) {
        return of(data, builder, Math.min(SUBSAMPLE_ROWS, SUBSAMPLE_VALUES / Math.max(1, data.columns().length)));
    }

    static ShardedModel of(Dataset<?> data, Builder builder, int subsampleRows) {
        Shipped<Builder> shipped = new Shipped<>(builder);
        String[] columns = data.columns();
        Shards shards = new Shards(data, shipped);
        try {
            return new ShardedModel(shards, rows -> shipped.get().model(new SparkRows(columns, rows)), subsampleRows);
        } catch (Throwable failure) {
            // Also an Error, or a checked exception that Spark or a builder in Scala does not declare.
            shards.close();
            throw failure;
        }
    }

    /** Returns the number of rows. */
    public long rows() {
        return shards.rows();
    }

    /** Returns how many times the density or a derivative has been summed over all the rows. */
    public long passes() {
        return shards.passes();
    }

    /** Returns the peak in unconstrained coordinates, found once. Samplers that start from it need fewer passes. */
    public synchronized Mode mode() {
        if (mode == null || mode.stopReason() != StopReason.COMPLETED) {
            mode = Sampling.of(this)
                    .using(PosteriorMode.defaults().unconstrained())
                    .chains(1)
                    .seed(0)
                    .run();
        }
        return mode;
    }

    /** Frees the executors' cache. */
    @Override
    public void close() {
        shards.close();
    }

    @Override
    public ModelEvaluator evaluator() {
        return newEvaluator();
    }

    @Override
    public int dimension() {
        return pattern.dimension();
    }

    @Override
    public List<String> names() {
        return pattern.names();
    }

    @Override
    public String coordinateName(int coordinate) {
        return pattern.coordinateName(coordinate);
    }

    @Override
    public boolean isConstant(int variable) {
        return pattern.isConstant(variable);
    }

    @Override
    public Reporter reporter() {
        return pattern.reporter();
    }

    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        pattern.proposeStart(random, position);
    }

    @Override
    public double[] positionOf(double[] values) {
        return pattern.positionOf(values);
    }

    @Override
    public void place(Map<String, double[]> parameters, double[] position) {
        pattern.place(parameters, position);
    }

    @Override
    public Optional<String> explainNonFinite(double[] position) {
        List<String> findings = shards.fold((found, shard, _) ->
                found != null ? found : shard.model().explainNonFinite(position).orElse(null));
        return findings.stream().findFirst().map(finding -> finding + " (rows count from the start of their shard)");
    }

    @Override
    public boolean gradientIsTrusted() {
        return pattern.gradientIsTrusted();
    }

    private ShardedEvaluator newEvaluator() {
        return new ShardedEvaluator(shards, shared.copy(), pattern.evaluator(), this::subsample);
    }

    private synchronized Subsample subsample() {
        if (subsample == null) {
            List<Row> rows = shards.sample(subsampleRows);
            subsample = new Subsample(
                    models.apply(rows), (double) rows() / rows.size(), newEvaluator(), () -> mode().position());
        }
        return subsample;
    }
}
