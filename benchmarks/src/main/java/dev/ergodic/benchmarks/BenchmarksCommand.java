package dev.ergodic.benchmarks;

import java.io.IOException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code ergodic-benchmarks.jar}. */
@Command(
        name = "ergodic-benchmarks",
        description = "Checks Ergodic's accuracy and speed on real posteriors.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            AccuracyCommand.class,
            SpeedCommand.class,
            PeersCommand.class,
            SimulatedCommand.class,
            ScalingCommand.class,
            EnsembleCommand.class,
            FeaturesCommand.class,
            JmhCommand.class
        })
public final class BenchmarksCommand {
    private BenchmarksCommand() {}

    /** Runs a command, and exits with 0 if it succeeded. */
    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new BenchmarksCommand())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    if (!(failure instanceof IOException)) {
                        throw failure;
                    }
                    command.getErr().println(failure.getMessage());
                    return 1;
                });
    }
}
