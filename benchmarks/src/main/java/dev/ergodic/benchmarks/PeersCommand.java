package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.peers.ComparisonTables;
import dev.ergodic.benchmarks.peers.Contest;
import dev.ergodic.benchmarks.peers.PeerComparison;
import dev.ergodic.benchmarks.posteriors.Posterior;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "peers", description = "Times Ergodic beside CmdStan, and prints the tables in Markdown.")
final class PeersCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private PosteriorOptions options = new PosteriorOptions();

    @Mixin
    private SeedsOption seeds = new SeedsOption();

    @Mixin
    private InstalledOption installed = new InstalledOption();

    @Option(names = "--numpyro", description = "Run NumPyro too.")
    private boolean numPyro;

    @Option(names = "--time-compilation", description = "Compile Stan's programs afresh, and time that.")
    private boolean timeCompilation;

    @Override
    public Integer call() throws IOException {
        PeerComparison.Settings settings = new PeerComparison.Settings(seeds.count(), numPyro, timeCompilation);
        List<PeerComparison> rows = new ArrayList<>();
        for (Posterior posterior : options.posteriors()) {
            Contest contest = Contest.of(posterior, options.database());
            if (contest.isTimed()) {
                PeerComparison row = PeerComparison.run(contest, installed.folder(), settings);
                command.commandLine().getErr().println(row);
                rows.add(row);
            } else {
                command.commandLine().getErr().println(posterior + ": skipped, since the peers have no program for it");
            }
        }
        command.commandLine().getOut().println(ComparisonTables.markdown(rows));
        return 0;
    }
}
