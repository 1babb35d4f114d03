package dev.ergodic.spark;

import dev.ergodic.core.Cluster;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * One run whose chains or SMC particles move on Spark's executors, with the same draws as on one machine.
 *
 * <pre>{@code
 * Chains fit = SparkSampling.on(spark, () -> Sampling.of(model(y)).using(Nuts.defaults())).chains(64).run();
 * }</pre>
 */
public final class SparkSampling {
    private SparkSampling() {}

    /**
     * Builds a plan, on the driver and once in each executor. It must give the same target and sampler every time.
     *
     * @param <R> what the run returns
     */
    @FunctionalInterface
    public interface Planner<R extends Result> extends Serializable {
        /** Returns the plan. */
        Plan<R> plan();
    }

    /**
     * Returns the planner's plan, set to run on Spark. Any further setting may follow.
     *
     * @throws IllegalArgumentException naming what the planner captures, if that is not serialisable
     */
    public static <R extends Result> Plan<R> on(SparkSession spark, Planner<R> planner) {
        Server server = new Server(new Shipped<>(planner));
        Plan<R> plan = planner.plan();
        JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
        return plan.cluster(new Executors(context, context.broadcast(server)));
    }

    private record Executors(JavaSparkContext context, Broadcast<Server> server) implements Cluster {
        @Override
        public int slots() {
            return context.defaultParallelism();
        }

        @Override
        public List<byte[]> exchange(List<byte[]> parcels, Runnable checkStop) {
            Broadcast<Server> there = server;
            return Jobs.collect(
                    context.parallelize(parcels, parcels.size())
                            .map(parcel -> there.value().plan().serve(parcel)),
                    checkStop);
        }
    }

    /** An executor keeps what is broadcast, and so compiles the model once. */
    private static final class Server implements Serializable {
        private static final long serialVersionUID = 1;

        private final Shipped<Planner<?>> planner;
        private transient @Nullable Plan<?> plan;

        Server(Shipped<Planner<?>> planner) {
            this.planner = planner;
        }

        synchronized Plan<?> plan() {
            if (plan == null) {
                plan = planner.get().plan();
            }
            return plan;
        }
    }
}
