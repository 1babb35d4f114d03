package dev.ergodic.examples;

import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code ergodic-examples.jar}. */
@Command(
        name = "ergodic-examples",
        description = "Runs Ergodic's examples.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        subcommands = {QuickStartCommand.class, TourCommand.class, GalleryCommand.class, SummaryCommand.class})
public final class ExamplesCommand {
    private ExamplesCommand() {}

    /** Runs a command, and exits with 0 if it succeeded. */
    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    static CommandLine commandLine() {
        return new CommandLine(new ExamplesCommand());
    }
}
