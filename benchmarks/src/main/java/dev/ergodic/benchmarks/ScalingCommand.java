package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.peers.CoreScaling;
import dev.ergodic.benchmarks.peers.ParameterScaling;
import dev.ergodic.benchmarks.peers.PeerFolder;
import dev.ergodic.benchmarks.peers.RowScaling;
import dev.ergodic.benchmarks.peers.SummaryComparison;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "scaling", description = "Times large models on simulated data, and prints the tables in Markdown.")
final class ScalingCommand implements Callable<Integer> {
    enum Part {
        CORES,
        ROWS,
        PARAMETERS,
        SUMMARY
    }

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "PART", description = "Any of cores, rows, parameters and summary. All by default.")
    private Part[] parts = Part.values();

    @Mixin
    private InstalledOption installed = new InstalledOption();

    @Option(
            names = "--rows",
            paramLabel = "N",
            split = ",",
            description = "The sizes for `rows`. 10⁴ to 10⁷ by default.")
    private int[] rows = {10_000, 100_000, 1_000_000, 10_000_000};

    @Option(names = "--parameters", paramLabel = "N", description = "The size for `parameters`. 100000 by default.")
    private int parameters = 100_000;

    @Override
    public Integer call() throws IOException {
        if (parameters < 10 || Arrays.stream(rows).anyMatch(size -> size < 10)) {
            throw new ParameterException(command.commandLine(), "--rows and --parameters must be at least 10");
        }
        PeerFolder peers = installed.folder();
        for (Part part : parts) {
            String table = switch (part) {
                case CORES -> CoreScaling.markdown();
                case ROWS -> RowScaling.markdown(peers, rows);
                case PARAMETERS -> ParameterScaling.markdown(parameters);
                case SUMMARY -> SummaryComparison.markdown(peers);
            };
            command.commandLine().getOut().println(table + "\n");
        }
        return 0;
    }
}
