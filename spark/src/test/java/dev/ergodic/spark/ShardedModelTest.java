package dev.ergodic.spark;

import static dev.ergodic.model.Distributions.*;
import static java.util.stream.Collectors.averagingDouble;
import static java.util.stream.Collectors.groupingBy;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.LaplaceApproximation;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.spark.demo.Clicks;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.serializer.JavaSerializer;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;
import scala.reflect.ClassTag;

class ShardedModelTest {
    private static final String[] COLUMNS = {"shop", "day", "takings"};
    private static final List<Row> ROWS = Shops.rows(20);
    private static final AtomicInteger LIMIT = new AtomicInteger();

    private static Dataset<Row> sales() {
        return Sparks.table(Sparks.local(), Shops.SCHEMA, ROWS);
    }

    private static Collection<JavaRDD<?>> cached() {
        return JavaSparkContext.fromSparkContext(Sparks.local().sparkContext())
                .getPersistentRDDs()
                .values();
    }

    /** Has constraints, an index, and likelihood terms that use no row. */
    private static Model hierarchical(SparkRows rows) {
        return Model.of(m -> {
            Real tau = m.param("tau", halfCauchy(5));
            Real sigma = m.param("sigma", exponential(1));
            Vec level = m.record("level", m.params("z", 20, normal(0, 1)).times(tau));
            m.factor(level.sum().times(level.sum()).times(-3));
            m.observe("survey", normal(tau, 1), 2.5);
            m.observe("takings", studentT(4, level.at(rows.ints("shop")), sigma), rows.doubles("takings"));
        });
    }

    static void assertClose(double[] actual, double[] expected) {
        double size = Arrays.stream(expected).map(Math::abs).max().orElseThrow();
        assertThat(actual).containsExactly(expected, within(1e-10 * size));
    }

    @Test
    void everyAbilityIsThatOfTheWholeModel() {
        Model whole = hierarchical(new SparkRows(COLUMNS, ROWS));
        double[] x = new double[whole.dimension()];
        whole.proposeStart(new KeyedRandom(1), x);
        double[][] weights = IntStream.range(0, x.length)
                .mapToObj(i -> Arrays.stream(x).map(v -> v * x[i]).toArray())
                .toArray(double[][]::new);
        List<Query> queries = List.of(
                Query.value(Query.View.POSTERIOR, x),
                e -> Arrays.copyOf(Query.gradient(Query.View.POSTERIOR, x).of(e), x.length),
                Query.hessian(Query.View.POSTERIOR, x),
                Query.contraction(Query.View.POSTERIOR, x, weights),
                Query.gradient(e -> e.at(0.3), x),
                Query.gradient(e -> e.at(0), x),
                Query.gradient(ModelEvaluator::withoutJacobian, x),
                e -> new double[] {e.logLikelihood(x)});
        // Three keys leave some of four partitions empty.
        Dataset<Row> uneven = sales().repartition(4, col("day").mod(3));
        try (ShardedModel sharded = ShardedModel.of(uneven, ShardedModelTest::hierarchical)) {
            assertThat(sharded.names()).isEqualTo(whole.names());
            assertThat(sharded.rows()).isEqualTo(ROWS.size());
            queries.forEach(query -> assertClose(query.of(sharded.evaluator()), query.of(whole.evaluator())));
            x[1] = -1000;
            assertThat(sharded.evaluator().logDensity(x))
                    .isEqualTo(whole.evaluator().logDensity(x));
        }
    }

    /** A twentieth of the rows would by itself put the means about four standard deviations off. */
    @Test
    void minibatchesFromFewRowsFollowThePosteriorOfAll() {
        int rows = 140_000;
        Model whole = Clicks.onOneMachine(rows);
        try (ShardedModel sharded =
                ShardedModel.of(Clicks.dataset(Sparks.local(), rows, 2), Clicks::model, rows / 20)) {
            Chains fit = Sampling.of(sharded)
                    .using(Sgld.defaults())
                    .chains(2)
                    .startFrom(sharded.mode())
                    .seed(1)
                    .run();
            LaplaceApproximation truth = Sampling.of(whole)
                    .using(Laplace.defaults())
                    .chains(1)
                    .draws(2)
                    .seed(1)
                    .run();
            assertFollows(fit, truth);
            assertThat(fit.summary().approximate()).isTrue();
            assertThat(sharded.passes()).isLessThan(150);
        }
    }

    /**
     * With so many rows the posterior is normal, but for a skew that moves a mean by up to 0.02 sd. SGLD widens it by up
     * to 3%. Beyond that each of 22 figures gets 4.5 standard errors: a false alarm once in 6,000.
     */
    static void assertFollows(Chains fit, LaplaceApproximation truth) {
        for (int i = 0; i < fit.names().size(); i++) {
            var variable = fit.summary().variables().get(i);
            double sd = Math.sqrt(truth.covariance()[i][i]);
            assertThat(variable.mcseMean()).isLessThan(0.1 * sd);
            assertThat(variable.mean()).isCloseTo(truth.centre()[i], within(0.02 * sd + 4.5 * variable.mcseMean()));
            assertThat(variable.sd()).isCloseTo(sd, within(0.03 * sd + 4.5 * variable.mcseSd()));
        }
    }

    /** As when it is spilt to disk, or fetched from another executor. */
    @Test
    void aShardThatHasTravelledBuildsItsModelAgain() {
        SparkConf conf = new SparkConf(false);
        Shard shard = new Shard(
                new String[] {"y"},
                List.of(RowFactory.create(1.5, 7L), RowFactory.create(2.5, 8L)),
                new Shipped<>(rows -> Shops.model(rows.doubles("y"))));
        Query gradient = Query.gradient(Query.View.POSTERIOR, new double[1]);
        ClassTag<Shard> tag = ClassTag.apply(Shard.class);
        for (Serializer serializer : List.of(new JavaSerializer(conf), new KryoSerializer(conf))) {
            Shard copy = serializer
                    .newInstance()
                    .deserialize(serializer.newInstance().serialize(shard, tag), tag);
            assertThat(copy.answer(gradient)).startsWith(4).isEqualTo(shard.answer(gradient));
        }
    }

    @Test
    void aModelThatIsNotASumOverRowsIsRefused() {
        Dataset<Row> sales = sales();
        assertThatThrownBy(() -> ShardedModel.of(sales, rows -> {
                    double[] y = rows.doubles("takings");
                    double mean = Arrays.stream(y).average().orElseThrow();
                    return Shops.model(Arrays.stream(y).map(v -> v - mean).toArray());
                }))
                .hasMessageContaining("not a sum over rows");
        assertThatThrownBy(() ->
                        ShardedModel.of(sales, rows -> Model.of(m -> m.params("z", rows.size(), normal(0, 1)))))
                .hasMessageContaining("variables depend on which rows");
        assertThatThrownBy(() -> ShardedModel.of(sales, rows -> Model.of(m -> m.param("mu", normal(0, rows.size())))))
                .hasMessageContaining("The prior depends on which rows");
        assertThatThrownBy(() -> ShardedModel.of(sales, rows -> Shops.model(rows.doubles("taking"))))
                .hasMessageContaining("there is no column \"taking\"");
        assertThatThrownBy(() -> ShardedModel.of(sales.limit(0), ShardedModelTest::hierarchical))
                .hasMessage("the dataset has no rows");
        Thread captured = Thread.currentThread();
        assertThatThrownBy(() -> ShardedModel.of(sales, _ -> Shops.model(new double[captured.getPriority()])))
                .hasMessageContaining("captures a java.lang.Thread,");
        assertThat(cached()).isEmpty();
    }

    /** Two rows of one customer hardly ever meet in a small sample, where each row is then its own mean. */
    @Test
    void centringWithinSmallGroupsIsRefused() {
        Dataset<Row> visits =
                Sparks.local().range(0, 100_000, 1, 2).selectExpr("int(id % 25000) as customer", "sin(id) as spent");
        assertThatThrownBy(() -> ShardedModel.of(visits, rows -> {
                            int[] customer = rows.ints("customer");
                            double[] spent = rows.doubles("spent");
                            Map<Integer, Double> means = IntStream.range(0, spent.length)
                                    .boxed()
                                    .collect(groupingBy(row -> customer[row], averagingDouble(row -> spent[row])));
                            Arrays.setAll(spent, row -> spent[row] - means.get(customer[row]));
                            return Shops.model(spent);
                        })
                        .close())
                .hasMessageContaining("not a sum over rows");
    }

    /** Most samples and shards have no row of the rare kind. */
    @Test
    void aTermMayHaveNoRowsInSomeShards() {
        ShardedModel.Builder byKind = rows -> Model.of(m -> {
            Real mu = m.param("mu", normal(0, 1));
            double[] y = rows.doubles("takings");
            m.observe(
                    "usual",
                    normal(mu, 1),
                    Arrays.stream(y).filter(v -> v < 8.6).toArray());
            m.observe(
                    "rare",
                    normal(mu, 5),
                    Arrays.stream(y).filter(v -> v >= 8.6).toArray());
        });
        assertThat(ROWS.stream().filter(row -> row.getDouble(2) >= 8.6)).hasSizeBetween(1, 6);
        Query gradient = Query.gradient(Query.View.POSTERIOR, new double[] {0.3});
        try (ShardedModel sharded = ShardedModel.of(sales().repartition(7), byKind)) {
            assertClose(
                    gradient.of(sharded.evaluator()),
                    gradient.of(byKind.model(new SparkRows(COLUMNS, ROWS)).evaluator()));
        }
    }

    @Test
    void noFailureLeavesTheCacheFull() {
        assertThatThrownBy(() -> ShardedModel.of(sales(), rows -> {
                    assertThat(rows.size()).as("rows").isGreaterThan(100);
                    return hierarchical(rows);
                }))
                .isInstanceOf(AssertionError.class);
        assertThat(cached()).isEmpty();
    }

    @Test
    void dataThatChangeUnderTheCacheAreNoticed() {
        LIMIT.set(1);
        Dataset<Row> changing = Clicks.dataset(Sparks.local(), 100, 2)
                .filter((FilterFunction<Row>) row -> row.getDouble(0) < LIMIT.get());
        ShardedModel sharded = ShardedModel.of(changing, rows -> Shops.model(rows.doubles("x0")));
        try (sharded) {
            LIMIT.set(0);
            cached().forEach(rdd -> rdd.unpersist(true));
            assertThatThrownBy(() -> sharded.evaluator().logDensity(new double[1]))
                    .hasMessageContaining("had other rows");
        }
        assertThatThrownBy(() -> sharded.evaluator().logDensity(new double[1])).hasMessageContaining("closed");
    }
}
