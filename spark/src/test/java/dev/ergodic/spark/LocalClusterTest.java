package dev.ergodic.spark;

import static dev.ergodic.spark.GroupFitsTest.byShop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.LaplaceApproximation;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.spark.demo.Clicks;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongPredicate;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Two executor JVMs, so that everything is really serialised, and one of them dies in each kind of work. */
@Tag("slow")
@Timeout(600)
class LocalClusterTest {
    private static SparkSession spark;

    @BeforeAll
    static void start() throws IOException {
        Path home = Path.of(System.getenv("SPARK_HOME"));
        Files.createDirectories(home.resolve("jars"));
        Files.writeString(home.resolve("RELEASE"), "");
        spark = Sparks.open(new SparkConf()
                .setMaster("local-cluster[2,1,1024]")
                .set("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .set("spark.default.parallelism", "2")
                // A busy machine must not pass for a lost one.
                .set("spark.worker.timeout", "600")
                .set("spark.network.timeout", "600s"));
    }

    @AfterAll
    static void stop() {
        Sparks.close();
    }

    /** The executor that manages to delete the file dies, in the middle of its task. */
    private static void dieIfLit(File fuse) {
        if (fuse.delete()) {
            Runtime.getRuntime().halt(137);
        }
    }

    /** Kills one of this JVM's own executors from outside, with no chance to say goodbye. */
    private static void killAnExecutor(LongPredicate ofPid) {
        ProcessHandle executor = ProcessHandle.current()
                .children()
                .filter(child -> child.info().command().orElse("").contains("java"))
                .filter(child -> ofPid.test(child.pid()))
                .findFirst()
                .orElseThrow();
        assertThat(executor.destroyForcibly()).isTrue();
        executor.onExit().join();
    }

    @Test
    void groupFitsSurviveAnExecutor(@TempDir Path folder) throws IOException {
        File lit = Files.createFile(folder.resolve("fuse")).toFile();
        Dataset<Row> fits = GroupFits.of(Sparks.table(spark, Shops.SCHEMA, Shops.rows(20)), "shop")
                .orderBy("day")
                .fit(rows -> {
                    if (rows.ints("shop")[0] == 11) {
                        dieIfLit(lit);
                    }
                    return Shops.plan(rows);
                })
                .select("shop", "seed", "summary.mu.mean");
        List<Row> rows = byShop(fits);
        assertThat(lit).doesNotExist();
        assertThat(rows).hasSize(20).allSatisfy(row -> {
            Plan<Chains> local =
                    Sampling.of(Shops.model(Shops.takings(row.getInt(0)))).using(Nuts.defaults());
            assertThat(row.getDouble(2))
                    .isEqualTo(
                            local.seed(row.getLong(1)).run().summary().get("mu").mean());
        });
    }

    /** Runs a plan, and kills an executor after some pieces of its work. */
    private static <R extends Result> R runKilling(Plan<R> plan, int piece) {
        AtomicInteger pieces = new AtomicInteger();
        R result = plan.listener(_ -> {
                    if (pieces.incrementAndGet() == piece) {
                        killAnExecutor(_ -> true);
                    }
                })
                .run();
        assertThat(pieces.get()).isGreaterThan(piece + 2);
        return result;
    }

    @Test
    void chainsAndParticlesSurviveAnExecutor() {
        SparkSampling.Planner<Chains> chains = () -> Sampling.of(Clicks.onOneMachine(100))
                .using(Nuts.defaults())
                .chains(6)
                .draws(200)
                .seed(1);
        assertThat(runKilling(SparkSampling.on(spark, chains), 8).values("slope[9]"))
                .isDeepEqualTo(chains.plan().run().values("slope[9]"));
        SparkSampling.Planner<WeightedDraws> particles = () -> Sampling.of(Clicks.onOneMachine(100))
                .using(Smc.defaults())
                .draws(1000)
                .seed(1);
        WeightedDraws there = runKilling(SparkSampling.on(spark, particles), 3);
        WeightedDraws here = particles.plan().run();
        assertThat(there.values("slope[9]")).isEqualTo(here.values("slope[9]"));
        assertThat(there.logEvidence()).isEqualTo(here.logEvidence());
    }

    @Test
    void aMillionShardedRowsGiveTheLocalPosteriorAndSurviveAnExecutor(@TempDir File builders) {
        Model whole = Clicks.onOneMachine(1_000_000);
        // After a shuffle, a lost partition comes back in whatever order its blocks arrive.
        Dataset<Row> clicks = Clicks.dataset(spark, 1_000_000, 2).repartition(2);
        Query gradient = Query.gradient(Query.View.POSTERIOR, new double[whole.dimension()]);
        ShardedModel.Builder leavingItsPid = rows -> {
            new File(builders, "" + ProcessHandle.current().pid()).mkdir();
            return Clicks.model(rows);
        };
        try (ShardedModel model = ShardedModel.of(clicks, leavingItsPid)) {
            Chains fit = Sampling.of(model)
                    .using(Sgld.defaults())
                    .startFrom(model.mode())
                    .seed(1)
                    .run();
            LaplaceApproximation local = Sampling.of(whole)
                    .using(Laplace.defaults())
                    .chains(1)
                    .draws(2)
                    .seed(1)
                    .run();
            ShardedModelTest.assertFollows(fit, local);

            double[] before = gradient.of(model.evaluator());
            ShardedModelTest.assertClose(
                    Arrays.copyOf(before, whole.dimension()),
                    Arrays.copyOf(gradient.of(whole.evaluator()), whole.dimension()));
            killAnExecutor(pid -> new File(builders, "" + pid).exists());
            assertThat(gradient.of(model.evaluator())).isEqualTo(before);
        }
    }
}
