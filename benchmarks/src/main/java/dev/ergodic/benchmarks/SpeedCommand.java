package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.peers.Contest;
import dev.ergodic.benchmarks.peers.FitScore;
import dev.ergodic.benchmarks.peers.FitScores;
import dev.ergodic.benchmarks.peers.OurSide;
import dev.ergodic.benchmarks.peers.TableFigures;
import dev.ergodic.benchmarks.posteriors.Posterior;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.ToDoubleFunction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "speed", description = "Times Ergodic alone, exactly as `peers` does.")
final class SpeedCommand implements Callable<Integer> {
    private static final String ROW = "%-15s %8s %10s %8s %7s %8s %9s %7s  %-16s %s%n";

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private PosteriorOptions options = new PosteriorOptions();

    @Mixin
    private SeedsOption seeds = new SeedsOption();

    @Option(names = "--cold", description = "Also time a new JVM from its launch to the summary.")
    private boolean cold;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        List<Posterior> posteriors = options.posteriors();
        int seedCount = seeds.count();
        out.printf(
                Locale.ROOT,
                ROW,
                "posterior",
                "seconds",
                "gradients",
                "us/grad",
                "ESS",
                "ESS/s",
                "ESS/kgrad",
                "cold s",
                "slowest",
                "divergences");
        List<FitScores> all = new ArrayList<>();
        for (Posterior posterior : posteriors) {
            Contest contest = Contest.of(posterior, options.database());
            double coldSeconds = cold ? OurSide.coldSeconds(contest, seedCount) : Double.NaN;
            FitScores scores = OurSide.warm(contest, seedCount);
            all.add(scores);
            out.printf(
                    Locale.ROOT,
                    ROW,
                    posterior.name(),
                    TableFigures.text(scores.median(FitScore::seconds)),
                    TableFigures.text(scores.median(FitScore::gradients)),
                    TableFigures.text(scores.median(FitScore::microsPerGradient)),
                    TableFigures.text(scores.median(FitScore::ess)),
                    TableFigures.text(scores.median(FitScore::essPerSecond)),
                    TableFigures.text(scores.median(FitScore::essPerThousandGradients)),
                    TableFigures.text(coldSeconds),
                    scores.all().getFirst().slowest(),
                    scores.remarks());
        }
        out.printf(
                Locale.ROOT,
                "geometric means: %s ESS per second, %s ESS per 1000 gradients%n",
                geometricMean(all, FitScore::essPerSecond),
                geometricMean(all, FitScore::essPerThousandGradients));
        return 0;
    }

    private static String geometricMean(List<FitScores> all, ToDoubleFunction<FitScore> figure) {
        return TableFigures.text(TableFigures.geometricMean(all.stream().mapToDouble(scores -> scores.median(figure))));
    }
}
