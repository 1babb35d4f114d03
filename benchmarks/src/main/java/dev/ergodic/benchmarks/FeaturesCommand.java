package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.features.Feature;
import dev.ergodic.benchmarks.features.Features;
import dev.ergodic.benchmarks.features.Timing;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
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
    private static final String ROW = "%-28s %18s %10s %10s %7s %12s%n";

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "NAME", description = "A feature, such as nuts/model, or one half of it. All by default.")
    private List<String> names = new ArrayList<>();

    @Option(names = "--cpu", description = "Count the Java threads' processor time, for use on a busy machine.")
    private boolean cpu;

    @Option(names = "--examples", paramLabel = "JAR", description = "For `command` (default: ${DEFAULT-VALUE}).")
    private Path examplesJar = Path.of("examples", "target", "ergodic-examples.jar");

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createTempDirectory("ergodic-features");
        try {
            time(chosen(Features.all(folder, examplesJar)));
            return 0;
        } finally {
            try (Stream<Path> files = Files.list(folder)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(folder);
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
        out.printf(ROW, "feature", "usual size", "ms", "ms at 10x", "ratio", "evaluations");
        for (Feature feature : features) {
            Feature.Task task = feature.setup().prepare(feature.size());
            task.run();
            // The larger size goes first, so that it also warms the JVM up for the shorter timing.
            Timing large = Timing.of(feature.setup().prepare(10 * feature.size()), clock);
            Timing usual = Timing.of(task, clock);
            out.printf(
                    ROW,
                    feature.name(),
                    feature.size() + " " + feature.unit(),
                    figure(usual.millis()),
                    figure(large.millis()),
                    figure(large.millis() / usual.millis()),
                    usual.evaluations() == 0 ? "" : "x" + figure((double) large.evaluations() / usual.evaluations()));
        }
    }

    private static String figure(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
