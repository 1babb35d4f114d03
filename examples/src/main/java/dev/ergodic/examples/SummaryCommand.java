package dev.ergodic.examples;

import dev.ergodic.core.Chains;
import dev.ergodic.io.HtmlReport;
import dev.ergodic.io.StanCsv;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "summary",
        description = "Summarises Stan CSV files, from CmdStan or Ergodic, and gives a verdict.",
        exitCodeListHeading = "Exit status:%n",
        exitCodeList = {"0:The chains converged.", "1:They did not.", "2:A file cannot be read or written."})
final class SummaryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Parameters(arity = "1..*", paramLabel = "FILE", description = "One file for each chain.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--report", paramLabel = "FILE.html", description = "Also writes a report with plots.")
    private @Nullable Path report;

    @Option(names = "--all", description = "Prints every variable, however many there are.")
    private boolean all;

    @Override
    public Integer call() {
        // Otherwise "--report *.csv" would replace the first chain.
        if (report != null && !report.toString().matches("(?i).*\\.html?")) {
            throw new ParameterException(spec.commandLine(), "The report's name must end in .html, but is " + report);
        }
        try {
            Chains fit = StanCsv.read(files);
            spec.commandLine().getOut().println(all ? fit.summary().toFullString() : fit.summary());
            if (report != null) {
                HtmlReport.write(fit, report);
                spec.commandLine().getOut().println("Wrote " + report);
            }
            return fit.summary().converged() ? 0 : 1;
        } catch (NoSuchFileException e) {
            return fail(e.getFile() + ": there is no such file");
        } catch (IOException e) {
            return fail(e.toString());
        } catch (IllegalArgumentException e) {
            return fail(String.valueOf(e.getMessage()));
        }
    }

    private int fail(String message) {
        spec.commandLine().getErr().println(message);
        return 2;
    }
}
