package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.features.Feature;
import dev.ergodic.benchmarks.features.FeatureTable;
import dev.ergodic.benchmarks.features.Features;
import dev.ergodic.benchmarks.features.Measurement;
import dev.ergodic.benchmarks.features.Timing;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "features", description = "Times every feature at a usual size and at ten times that size.")
final class FeaturesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "NAME", description = "A feature, such as nuts/model, or one half of it. All by default.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--cpu", description = "Count the Java threads' processor time, for use on a busy machine.")
    private boolean cpu;

    @Option(names = "--markdown", description = "Print the table in Markdown.")
    private boolean markdown;

    @Option(
            names = "--examples",
            paramLabel = "JAR",
            description = "For `command` and `gallery` (default: ${DEFAULT-VALUE}).")
    private Path examplesJar = Path.of("examples", "target", "ergodic-examples.jar");

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("ergodic-features");
        try (Features features = new Features(folder, examplesJar)) {
            time(chosen(features.all()));
            return 0;
        } finally {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.toList().reversed()) {
                    Files.delete(file);
                }
            }
        }
    }

    private List<Feature> chosen(List<Feature> all) {
        for (String name : names) {
            if (all.stream().noneMatch(feature -> isCalled(feature, name))) {
                List<String> known = all.stream().map(Feature::name).toList();
                throw new ParameterException(
                        command.commandLine(), "no feature is called " + name + ": choose from " + known);
            }
        }
        return all.stream()
                .filter(feature -> names.isEmpty() || names.stream().anyMatch(name -> isCalled(feature, name)))
                .toList();
    }

    private static boolean isCalled(Feature feature, String name) {
        return ("/" + feature.name() + "/").contains("/" + name + "/");
    }

    private void time(List<Feature> features) throws IOException {
        PrintWriter out = command.commandLine().getOut();
        LongSupplier clock = cpu ? Timing.processorClock() : System::nanoTime;
        FeatureTable table = markdown ? FeatureTable.MARKDOWN : FeatureTable.PLAIN;
        table.header().forEach(out::println);
        for (Feature feature : features) {
            out.println(table.row(Measurement.of(feature, clock)));
        }
    }
}
