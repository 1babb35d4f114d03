package dev.ergodic.benchmarks.jmh;

import dev.ergodic.core.Draws;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import java.time.Duration;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Whole runs on one thread, as a user starts them, warm-up included and cut off after a while. The figure to read is
 * {@code evaluations}: the time for each evaluation of the target, with all of the method's own work.
 */
@State(Scope.Thread)
public class MethodBenchmark {
    private static final Duration LONGEST_RUN = Duration.ofMillis(400);

    /** A {@link Method} and a dimension. */
    @Param("NUTS:2")
    public String subject = "";

    private Plan<?> plan = Method.NUTS.plan(new Subject(2, false));

    /** What JMH divides the time by. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.OPERATIONS)
    public static class Work {
        /** Evaluations of the density or gradient; draws, for a method that needs neither. */
        public long evaluations;
    }

    /** Plans the run. */
    @Setup
    public void plan() {
        String[] parts = subject.split(":", 2);
        plan = Method.valueOf(parts[0])
                .plan(new Subject(Integer.parseInt(parts[1]), false))
                .timeLimit(LONGEST_RUN)
                .keep("x[0]");
    }

    /** Makes one run. */
    @Benchmark
    public Result run(Work work) {
        Result result = plan.run();
        long evaluations = result.densityEvaluations() + result.gradientEvaluations();
        work.evaluations += evaluations == 0 && result instanceof Draws draws ? draws.drawCount() : evaluations;
        return result;
    }
}
