package dev.ergodic.examples;

import dev.ergodic.examples.tour.Tour;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(name = "tour", description = "Runs the tour's experiments, and writes a page with their pictures and numbers.")
final class TourCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(names = "--chapter", paramLabel = "N", split = ",", description = "Runs only these: 1 to 10, or shell.")
    private List<String> chapters = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "S", description = "The seed. The default is ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder to write to. The default is ${DEFAULT-VALUE}.")
    private Path folder = Path.of("target", "tour");

    @Override
    public Integer call() {
        for (String chapter : chapters) {
            if (!Tour.chapters().contains(chapter)) {
                throw new ParameterException(
                        spec.commandLine(),
                        "There is no chapter " + chapter + ". Choose from " + String.join(", ", Tour.chapters()));
            }
        }
        PrintWriter out = spec.commandLine().getOut();
        try {
            Path page = Tour.write(chapters.isEmpty() ? Tour.chapters() : chapters, seed, folder, out::println);
            out.println("Wrote " + page);
            return 0;
        } catch (IOException e) {
            spec.commandLine().getErr().println("Cannot write to the folder " + folder + ": " + e);
            return 2;
        }
    }
}
