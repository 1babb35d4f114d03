package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.peers.EmceeComparison;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "ensemble", description = "Times the ensemble sampler beside emcee, on a 10-dimensional Gaussian.")
final class EnsembleCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private InstalledOption installed = new InstalledOption();

    @Option(names = "--walkers", paramLabel = "N", split = ",", description = "The sizes to try. 32,256 by default.")
    private int[] sizes = {32, 256};

    @Override
    public Integer call() throws IOException {
        if (Arrays.stream(sizes).anyMatch(walkers -> walkers < 20)) {
            throw new ParameterException(command.commandLine(), "--walkers must be at least 20");
        }
        List<EmceeComparison> rows = new ArrayList<>();
        for (int walkers : sizes) {
            rows.add(EmceeComparison.run(installed.folder(), walkers));
        }
        command.commandLine().getOut().println(EmceeComparison.markdown(rows));
        return 0;
    }
}
