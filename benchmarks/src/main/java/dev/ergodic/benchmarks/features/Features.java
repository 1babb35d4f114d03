package dev.ergodic.benchmarks.features;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The list of everything that is timed. Closing it ends the gallery's server, if a feature has started that. */
public final class Features implements AutoCloseable {
    private final FileFeatures files;
    private final CommandFeatures commands;

    /** The features that write files do so in the folder. */
    public Features(Path folder, Path examplesJar) {
        files = new FileFeatures(folder);
        commands = new CommandFeatures(files, examplesJar);
    }

    /** Returns the features. */
    public List<Feature> all() {
        return Stream.of(
                        SamplerFeatures.all(),
                        OptionFeatures.all(),
                        ModelFeatures.all(),
                        DistributionFeatures.all(),
                        ExpressionFeatures.all(),
                        SequenceFeatures.all(),
                        DrawFeatures.all(),
                        DiagnosticFeatures.all(),
                        files.all(),
                        commands.all())
                .flatMap(List::stream)
                .toList();
    }

    @Override
    public void close() {
        commands.close();
    }
}
