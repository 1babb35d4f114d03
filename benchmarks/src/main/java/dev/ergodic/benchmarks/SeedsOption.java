package dev.ergodic.benchmarks;

import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The option that says how many seeds a figure is the median of. */
final class SeedsOption {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    @Option(
            names = "--seeds",
            paramLabel = "N",
            description = "Each figure is the median of seeds 1 to N. 3 by default.")
    private int seeds = 3;

    int count() {
        if (seeds < 1) {
            throw new ParameterException(command.commandLine(), "--seeds must be at least 1, not " + seeds);
        }
        return seeds;
    }
}
