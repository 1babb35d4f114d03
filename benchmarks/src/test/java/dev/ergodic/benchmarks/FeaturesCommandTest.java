package dev.ergodic.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.benchmarks.features.Feature;
import dev.ergodic.benchmarks.features.Features;
import dev.ergodic.core.Sampler;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FeaturesCommandTest {
    private final StringWriter output = new StringWriter();

    private int run(String... arguments) {
        PrintWriter writer = new PrintWriter(output, true);
        return BenchmarksCommand.commandLine().setOut(writer).setErr(writer).execute(arguments);
    }

    @Test
    void eitherHalfOfANameSelects() {
        assertThat(run("features", "posterior-mode", "p-value")).isZero();
        assertThat(output.toString().lines().skip(1))
                .allMatch(line -> line.matches(".*( +[\\d,.]+){4}.*"))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .containsExactly("posterior-mode/model", "posterior-mode/lambda", "predict/p-value");
    }

    @Test
    void markdownIsATable() {
        assertThat(run("features", "--markdown", "bfmi")).isZero();
        assertThat(output.toString().lines()).hasSize(3).allMatch(line -> line.matches("(\\|[^|]+){7}\\|"));
        assertThat(output.toString()).contains("| `diagnostic/bfmi` | 1,000 draws |");
    }

    @Test
    void anUnknownNameListsTheKnownOnes() {
        assertThat(run("features", "nut")).isEqualTo(2);
        assertThat(output.toString()).contains("no feature is called nut", "nuts/model");
    }

    /** A class file names every class that it uses. */
    @Test
    void everySamplerIsTimed() throws IOException, ClassNotFoundException {
        String used = classFile("jmh/Method.class") + classFile("features/SamplerFeatures.class");
        List<String> samplers = publicSamplers();
        assertThat(samplers).hasSizeGreaterThan(30);
        assertThat(samplers.stream().filter(name -> !used.contains("L" + name + ";")))
                .as("samplers to add to Method")
                .isEmpty();
    }

    @Test
    void everySubcommandOfTheExamplesIsTimed(@TempDir Path folder) throws IOException {
        Path sources = Path.of("../examples/src/main/java/dev/ergodic/examples");
        List<String> commands = new ArrayList<>();
        for (String type : matches("(\\w+)\\.class", sources.resolve("ExamplesCommand.java"))) {
            commands.add("command/"
                    + matches("@Command\\(\\s*name = \"([^\"]+)", sources.resolve(type + ".java"))
                            .getFirst());
        }
        try (Features features = new Features(folder, folder)) {
            assertThat(commands).hasSizeGreaterThan(3);
            assertThat(features.all())
                    .map(Feature::name)
                    .doesNotHaveDuplicates()
                    .containsAll(commands);
        }
    }

    /** The examples jar is not built yet when tests run. */
    @Test
    @Tag("slow")
    void everyFeatureButThoseOfTheExamplesJarRuns(@TempDir Path folder) throws IOException {
        try (Features features = new Features(folder, folder)) {
            for (Feature feature : features.all()) {
                if (!feature.name().matches("(command|gallery)/.*")) {
                    int size = Math.min(feature.size(), 1000);
                    assertThat(feature.setup().prepare(size).run())
                            .as(feature.name())
                            .isNotNull();
                }
            }
        }
    }

    private static List<String> matches(String regex, Path file) throws IOException {
        return Pattern.compile(regex)
                .matcher(Files.readString(file))
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    private static String classFile(String name) throws IOException {
        try (InputStream in = BenchmarksCommand.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), ISO_8859_1);
        }
    }

    private static List<String> publicSamplers() throws IOException, ClassNotFoundException {
        Path sources = Path.of("../samplers/src/main/java");
        List<String> samplers = new ArrayList<>();
        try (Stream<Path> files = Files.walk(sources)) {
            for (Path file : files.filter(each -> each.getFileName().toString().matches("\\w+\\.java"))
                    .toList()) {
                String name =
                        sources.relativize(file).toString().replace('\\', '/').replace(".java", "");
                Class<?> type = Class.forName(name.replace('/', '.'));
                int modifiers = type.getModifiers();
                if (Sampler.class.isAssignableFrom(type)
                        && Modifier.isPublic(modifiers)
                        && !Modifier.isAbstract(modifiers)) {
                    samplers.add(name);
                }
            }
        }
        return samplers;
    }
}
