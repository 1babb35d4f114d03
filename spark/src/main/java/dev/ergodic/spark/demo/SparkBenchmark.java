package dev.ergodic.spark.demo;

import static dev.ergodic.model.Distributions.*;
import static org.apache.spark.sql.functions.col;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Target;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.spark.GroupFits;
import dev.ergodic.spark.ShardedModel;
import dev.ergodic.spark.SparkSampling;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.ForkJoinPool;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Times Spark beside the driver's own cores, in one run, at each size that is given: {@code fits GROUPS...},
 * {@code groups ROWS...}, {@code chains COUNT...}, {@code particles COUNT...} or {@code shards ROWS...}.
 */
public final class SparkBenchmark {
    private static final int ROWS_IN_GROUP = 20;
    private static final int LARGE_GROUPS = 8;
    private static final int ROWS_IN_MODEL = 2000;
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int TIMED_GRADIENTS = 31;

    private SparkBenchmark() {}

    /** Prints the figures. */
    public static void main(String[] arguments) {
        if (arguments.length < 2 || !arguments[0].matches("fits|groups|chains|particles|shards")) {
            throw new IllegalArgumentException("say fits, groups, chains, particles or shards, and then the sizes");
        }
        int[] sizes =
                Arrays.stream(arguments).skip(1).mapToInt(Integer::parseInt).toArray();
        SparkSession spark = Sessions.open("Ergodic benchmark");
        try {
            if (arguments[0].matches("chains|particles|shards")) {
                warmUpJobs(spark);
            }
            for (int size : sizes) {
                System.out.println(
                        switch (arguments[0]) {
                            case "fits" -> fits(spark, size);
                            case "groups" -> groups(spark, size);
                            case "chains" -> chains(spark, size);
                            case "particles" -> particles(spark, size);
                            default -> shards(spark, size);
                        });
            }
        } finally {
            spark.stop();
        }
    }

    /** Both sides build each model, run it with default settings and summarise it. */
    static String fits(SparkSession spark, int groups) {
        onSpark(spark, 1 + groups / 10);
        // Half before and half after, so that neither side gains by a warmer compiler.
        double pool = seconds(() -> inPool(0, groups / 2));
        double onSpark = seconds(() -> onSpark(spark, groups));
        pool += seconds(() -> inPool(groups / 2, groups));
        return String.format(
                Locale.ROOT,
                "%d fits: %.1f s in a pool of %d threads, %.1f s on Spark, which has %.0f%% of the throughput",
                groups,
                pool,
                CORES,
                onSpark,
                100 * pool / onSpark);
    }

    /** A few large groups, in a given order and with their draws. The fits are cheap, so moving the rows shows. */
    static String groups(SparkSession spark, int rows) {
        Dataset<Row> data = spark.range((long) LARGE_GROUPS * rows)
                .selectExpr("id % " + LARGE_GROUPS + " as shop", "id as day", "sin(id) as y");
        GroupFits fits = GroupFits.of(data, "shop").orderBy("day").withDraws();
        return compared(
                LARGE_GROUPS + " groups of " + rows + " rows",
                () -> IntStream.range(0, LARGE_GROUPS)
                        .parallel()
                        .forEach(shop -> plan(IntStream.range(0, rows)
                                        .mapToDouble(day -> Math.sin(shop + (double) LARGE_GROUPS * day))
                                        .toArray())
                                .seed(shop)
                                .threads(1)
                                .run()
                                .summary()),
                () -> fitAll(fits, LARGE_GROUPS));
    }

    static String chains(SparkSession spark, int count) {
        return bothWays(
                spark,
                count + " chains",
                () -> Sampling.of(Clicks.onOneMachine(ROWS_IN_MODEL)).using(Nuts.defaults()),
                plan -> plan.chains(count));
    }

    static String particles(SparkSession spark, int count) {
        return bothWays(
                spark,
                count + " particles",
                () -> Sampling.of(Clicks.onOneMachine(ROWS_IN_MODEL)).using(Smc.defaults()),
                plan -> plan.draws(count));
    }

    static String shards(SparkSession spark, int rows) {
        Dataset<Row> clicks = Clicks.dataset(spark, rows, spark.sparkContext().defaultParallelism());
        long start = System.nanoTime();
        try (ShardedModel sharded = ShardedModel.of(clicks, Clicks::model)) {
            double caching = (System.nanoTime() - start) / 1e9;
            double sgld = seconds(() -> Sampling.of(sharded)
                    .using(Sgld.defaults())
                    .startFrom(sharded.mode())
                    .seed(1)
                    .run());
            long passes = sharded.passes();
            double[] mode = sharded.mode().position();
            Model whole = Clicks.onOneMachine(rows);
            return String.format(
                    Locale.ROOT,
                    "%d rows: a gradient takes %.1f ms on Spark, %.1f ms on one core and %.1f ms on all %d."
                            + " Caching took %.1f s, and the mode and SGLD %.1f s for %d passes",
                    rows,
                    gradientMillis(sharded, mode, 1),
                    gradientMillis(whole, mode, 1),
                    gradientMillis(whole, mode, CORES),
                    CORES,
                    caching,
                    sgld,
                    passes);
        }
    }

    private static <R extends Result> String bothWays(
            SparkSession spark, String job, SparkSampling.Planner<R> planner, UnaryOperator<Plan<R>> sized) {
        return compared(
                job,
                () -> sized.apply(planner.plan()).seed(1).run(),
                () -> sized.apply(SparkSampling.on(spark, planner)).seed(1).run());
    }

    private static String compared(String job, Runnable local, Runnable onSpark) {
        return String.format(
                Locale.ROOT,
                "%s: %.2f s on %d threads, %.2f s on Spark",
                job,
                bestOfTwo(local),
                CORES,
                bestOfTwo(onSpark));
    }

    /** Spark's scheduler takes hundreds of jobs to reach its pace. */
    private static void warmUpJobs(SparkSession spark) {
        try (ShardedModel small = ShardedModel.of(Clicks.dataset(spark, 10_000, CORES), Clicks::model)) {
            for (int round = 0; round < 20; round++) {
                gradientMillis(small, new double[small.dimension()], 1);
            }
        }
    }

    /** Returns the median time for each gradient, with this many chains asking at once. */
    private static double gradientMillis(Target<ModelEvaluator> target, double[] x, int chains) {
        var evaluators =
                IntStream.range(0, chains).mapToObj(_ -> target.evaluator()).toList();
        double[] times = new double[TIMED_GRADIENTS];
        Arrays.setAll(
                times,
                _ -> seconds(() -> evaluators.parallelStream()
                        .forEach(evaluator -> evaluator.logDensityAndGradient(x, new double[x.length]))));
        Arrays.sort(times);
        return 1000 * times[times.length / 2] / chains;
    }

    private static void inPool(int from, int to) {
        try (ForkJoinPool pool = new ForkJoinPool(CORES)) {
            IntStream.range(from, to)
                    .mapToObj(group -> pool.submit(() -> plan(observations(group))
                            .seed(group)
                            .threads(1)
                            .run()
                            .summary()
                            .converged()))
                    .toList()
                    .forEach(fit -> fit.join());
        }
    }

    private static void onSpark(SparkSession spark, int groups) {
        FlatMapFunction<Long, Row> simulate = group -> Arrays.stream(observations(group))
                .mapToObj(y -> RowFactory.create(group, y))
                .iterator();
        Dataset<Row> data =
                spark.range(groups).flatMap(simulate, Encoders.row(StructType.fromDDL("id bigint, y double")));
        fitAll(GroupFits.of(data, "id"), groups);
    }

    private static void fitAll(GroupFits fits, int groups) {
        int fitted = fits.fit(rows -> plan(rows.doubles("y")))
                .where(col("error").isNull())
                .collectAsList()
                .size();
        if (fitted != groups) {
            throw new IllegalStateException("only " + fitted + " of " + groups + " groups were fitted");
        }
    }

    private static Plan<Chains> plan(double[] y) {
        Model model =
                Model.of(m -> m.observe("y", normal(m.param("mu", normal(0, 5)), m.param("sigma", halfNormal(2))), y));
        return Sampling.of(model).using(Nuts.defaults());
    }

    private static double[] observations(long group) {
        double[] y = new double[ROWS_IN_GROUP];
        Variates.normals(new KeyedRandom(group), y);
        return y;
    }

    private static double bestOfTwo(Runnable work) {
        double cold = seconds(work);
        return Math.min(cold, seconds(work));
    }

    private static double seconds(Runnable work) {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e9;
    }
}
