package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.peers.ComparisonTables;
import dev.ergodic.benchmarks.peers.Contest;
import dev.ergodic.benchmarks.peers.PeerComparison;
import dev.ergodic.benchmarks.peers.PeerFolder;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.benchmarks.simulated.Simulation;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "simulated", description = "Times Ergodic beside CmdStan, warm, on further models and simulated data.")
final class SimulatedCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private SeedsOption seeds = new SeedsOption();

    @Mixin
    private InstalledOption installed = new InstalledOption();

    @Parameters(paramLabel = "MODEL", split = ",", description = "The models to time. All by default.")
    private List<String> chosen = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        List<Simulation> simulations = chosen.isEmpty()
                ? Simulation.ALL
                : chosen.stream().map(this::named).toList();
        int seedCount = seeds.count();
        PeerFolder peers = installed.folder();
        PosteriorDb database = peers.simulatedData();
        List<PeerComparison> rows = new ArrayList<>();
        for (Simulation simulation : simulations) {
            simulation.storeIn(database);
            Contest contest = Contest.againstCmdStan(simulation.posterior(), database, peers);
            PeerComparison row = PeerComparison.warm(contest, peers, seedCount);
            command.commandLine().getErr().println(row);
            rows.add(row);
        }
        command.commandLine().getOut().println(ComparisonTables.warmMarkdown(rows));
        return 0;
    }

    private Simulation named(String name) {
        return Simulation.ALL.stream()
                .filter(simulation -> simulation.toString().equalsIgnoreCase(name))
                .findAny()
                .orElseThrow(() -> new ParameterException(
                        command.commandLine(), "no model is called " + name + "; there are " + Simulation.ALL));
    }
}
