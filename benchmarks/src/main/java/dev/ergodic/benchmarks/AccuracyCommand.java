package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.accuracy.AccuracyCheck;
import dev.ergodic.benchmarks.accuracy.AccuracyRun;
import dev.ergodic.benchmarks.posteriors.Posterior;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "accuracy", description = "Fits the posteriors and compares them with their references.")
final class AccuracyCommand implements Callable<Integer> {
    private static final int FAILURES_SHOWN = 10;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private PosteriorOptions options = new PosteriorOptions();

    @Option(names = "--seed", paramLabel = "N", description = "1 by default.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        List<Posterior> posteriors = options.posteriors();
        int passed = 0;
        for (Posterior posterior : posteriors) {
            long start = System.nanoTime();
            AccuracyRun run = AccuracyRun.of(posterior, options.database(), seed);
            AccuracyCheck check = run.check();
            out.printf(
                    Locale.ROOT,
                    "%s  %-15s at most %.1f errors off, %,d draws a chain, %d divergences, %.1f s%n",
                    check.passed() ? "pass" : "FAIL",
                    posterior.name(),
                    check.largestError(),
                    run.fit().drawCount(),
                    run.fit().divergences(),
                    (System.nanoTime() - start) / 1e9);
            check.failures().stream().limit(FAILURES_SHOWN).forEach(failure -> out.println("      " + failure));
            if (check.failures().size() > FAILURES_SHOWN) {
                out.println("      and " + (check.failures().size() - FAILURES_SHOWN) + " more");
            }
            passed += check.passed() ? 1 : 0;
        }
        out.println(passed + " of " + posteriors.size() + " pass");
        return passed == posteriors.size() ? 0 : 1;
    }
}
