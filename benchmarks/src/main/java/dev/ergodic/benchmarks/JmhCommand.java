package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.jmh.Method;
import dev.ergodic.benchmarks.jmh.MethodBenchmark;
import dev.ergodic.benchmarks.jmh.StepBenchmark;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "jmh", description = "Times every method with JMH, in nanoseconds for each evaluation of the target.")
final class JmhCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(description = "The methods to time, by default all: ${COMPLETION-CANDIDATES}.")
    private List<Method> methods = new ArrayList<>();

    @Option(names = "--steps", description = "Time single steps of the random walk and SGLD instead.")
    private boolean steps;

    @Option(
            names = "--iterations",
            description = "Warm-up and measured iterations of 0.4 s each (default: ${DEFAULT-VALUE}).")
    private int iterations = 3;

    @Override
    public Integer call() throws RunnerException {
        PrintWriter out = command.commandLine().getOut();
        if (steps) {
            for (RunResult result : new Runner(options(StepBenchmark.class).build()).run()) {
                print(
                        out,
                        result.getPrimaryResult().getLabel() + " "
                                + Objects.toString(result.getParams().getParam("rows"), ""),
                        result.getPrimaryResult().getScore());
            }
            return 0;
        }
        for (String subject : Method.subjects(methods.isEmpty() ? List.of(Method.values()) : methods)) {
            RunResult result = new Runner(options(MethodBenchmark.class)
                            .param("subject", subject)
                            .build())
                    .runSingle();
            print(
                    out,
                    subject,
                    Objects.requireNonNull(result.getSecondaryResults().get("evaluations"))
                            .getScore());
        }
        return 0;
    }

    private ChainedOptionsBuilder options(Class<?> benchmark) {
        return new OptionsBuilder()
                .include(benchmark.getName())
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.NANOSECONDS)
                .forks(1)
                .warmupIterations(iterations)
                .warmupTime(TimeValue.milliseconds(390))
                .measurementIterations(iterations)
                .measurementTime(TimeValue.milliseconds(390))
                .shouldFailOnError(true)
                .verbosity(VerboseMode.SILENT);
    }

    private static void print(PrintWriter out, String subject, double nanos) {
        out.printf(Locale.ROOT, "%-28s %,14.0f ns%n", subject, nanos);
    }
}
