package dev.ergodic.benchmarks.features;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The list of everything that is timed. */
public final class Features {
    private Features() {}

    /** Returns the features. Those that write files do so in the folder. */
    public static List<Feature> all(Path folder, Path examplesJar) {
        return Stream.of(
                        SamplerFeatures.all(),
                        ModelFeatures.all(),
                        DrawFeatures.all(),
                        new FileFeatures(folder, examplesJar).all())
                .flatMap(List::stream)
                .toList();
    }
}
