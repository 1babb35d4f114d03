package dev.ergodic.benchmarks.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class MethodBenchmarkTest {
    @ParameterizedTest
    @EnumSource
    void everyMethodRunsAndCountsItsWork(Method method) {
        MethodBenchmark benchmark = new MethodBenchmark();
        benchmark.subject = method + ":2";
        benchmark.plan();
        MethodBenchmark.Work work = new MethodBenchmark.Work();
        assertThat(benchmark.run(work).names()).hasSize(1);
        assertThat(work.evaluations).isPositive();
    }
}
