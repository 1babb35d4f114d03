package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The options that say which posteriors to fit, and where their data is. */
final class PosteriorOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command = CommandSpec.create();

    @Option(
            names = "--posteriordb",
            required = true,
            paramLabel = "DIR",
            description = "The folder that holds posteriordb's data/data.")
    private Path folder = Path.of("");

    @Parameters(
            paramLabel = "POSTERIOR",
            split = ",",
            completionCandidates = Names.class,
            description = "Any of ${COMPLETION-CANDIDATES}. All by default.")
    private List<String> chosen = new ArrayList<>();

    PosteriorDb database() {
        return new PosteriorDb(folder);
    }

    /** The chosen posteriors, once it is known that their data is there. */
    List<Posterior> posteriors() throws IOException {
        List<Posterior> posteriors = chosen.isEmpty()
                ? Posterior.ALL
                : chosen.stream().map(this::named).toList();
        for (Posterior posterior : posteriors) {
            database().archive(posterior);
        }
        return posteriors;
    }

    private Posterior named(String name) {
        try {
            return Posterior.named(name);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(command.commandLine(), e.getMessage(), e);
        }
    }

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Posterior.ALL.stream().map(Posterior::name).iterator();
        }
    }
}
