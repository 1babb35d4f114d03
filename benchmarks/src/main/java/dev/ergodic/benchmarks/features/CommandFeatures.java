package dev.ergodic.benchmarks.features;

import dev.ergodic.benchmarks.peers.Program;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The commands of the examples jar, each in a new JVM, and the gallery's server as its page uses it. */
final class CommandFeatures implements AutoCloseable {
    private final FileFeatures files;
    private final Path examplesJar;
    private @Nullable ServedGallery gallery;

    CommandFeatures(FileFeatures files, Path examplesJar) {
        this.files = files;
        this.examplesJar = examplesJar;
    }

    List<Feature> all() {
        return List.of(
                new Feature("command/summary", 1000, "draws", n -> running(files.written(10, n), "summary")),
                new Feature(
                        "command/report",
                        10,
                        "variables",
                        d -> running(files.written(d, 1000), "summary", "--report", "fit.html")),
                Feature.fixed("command/quickstart", running(List.of(), "quickstart")),
                Feature.fixed("command/tour", running(List.of(), "tour", "--out", "tour")),
                Feature.fixed("command/gallery", () -> {
                    try (ServedGallery fresh =
                            new ServedGallery(command("gallery").toList())) {
                        return fresh.openPage();
                    }
                }),
                playing("gallery/nuts", "Nuts"),
                playing("gallery/importance", "Importance"),
                playing("gallery/ensemble", "Ensemble"));
    }

    @Override
    public void close() {
        if (gallery != null) {
            gallery.close();
        }
    }

    private Feature playing(String name, String sampler) {
        return new Feature(name, 20, "frames", frames -> {
            ServedGallery served = gallery();
            return () -> served.play(sampler, frames);
        });
    }

    /** One server for all, so that it is warm. */
    private ServedGallery gallery() throws IOException {
        if (gallery == null) {
            gallery = new ServedGallery(command("gallery").toList());
        }
        return gallery;
    }

    private Feature.Task running(List<Path> inputs, String... arguments) {
        List<String> command = Stream.concat(command(arguments), inputs.stream().map(Path::toString))
                .toList();
        return () -> Program.start(files.folder(), command).await();
    }

    private Stream<String> command(String... arguments) {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return Stream.concat(
                Stream.of(java.toString(), "-jar", examplesJar.toAbsolutePath().toString()), Stream.of(arguments));
    }
}
