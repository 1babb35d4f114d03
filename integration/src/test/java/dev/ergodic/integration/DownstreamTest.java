package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the last commit as a stranger would, and uses it from a Maven project of its own. */
@Tag("slow")
class DownstreamTest {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();
    private static final String VERSION = System.getProperty("ergodic.version");
    private static final List<String> MODULES = List.of("diagnostics", "core", "samplers", "targets", "model", "io");
    private static final String QUICK_START = "src/main/java/dev/ergodic/examples/QuickStart.java";
    private static final String MAIN = "dev.ergodic.examples.QuickStart";
    private static final List<Path> LINKS = new ArrayList<>();

    @TempDir
    private static Path scratch;

    private static Path repository;
    private static Path project;
    private static String samplersAndModel;
    private static String everything;

    @BeforeAll
    static void installAndDependOnIt() throws Exception {
        assumeTrue(Files.exists(ROOT.resolve(".git")), "this is not a git repository");
        repository = scratch.resolve("repository");
        shareAllButErgodic(Path.of(System.getProperty("localRepository")), Path.of(""));
        Path clone = scratch.resolve("clone");
        run("git", "clone", "--quiet", "--depth=1", ROOT.toUri().toString(), clone.toString());
        maven(clone, "install", "-Dmaven.test.skip", "-pl", "bom,examples", "--also-make");

        project = scratch.resolve("downstream");
        Files.createDirectories(project.resolve(QUICK_START).getParent());
        Files.copy(Path.of("src/test/resources/downstream/pom.xml"), project.resolve("pom.xml"));
        Files.copy(clone.resolve("examples").resolve(QUICK_START), project.resolve(QUICK_START));
        Files.writeString(
                project.resolve("src/main/java/module-info.java"),
                "module downstream { requires dev.ergodic.samplers; requires dev.ergodic.model; }");
        samplersAndModel = dependenciesAfter("compile");
        everything = dependenciesAfter("-Peverything");
    }

    /** Links to the libraries that this build has downloaded, so that only Ergodic's own artifacts start afresh. */
    private static void shareAllButErgodic(Path downloads, Path folder) throws IOException {
        Files.createDirectories(repository.resolve(folder));
        try (Stream<Path> entries = Files.list(downloads.resolve(folder))) {
            for (Path entry : entries.map(downloads::relativize).toList()) {
                if (entry.equals(Path.of("dev"))) {
                    shareAllButErgodic(downloads, entry);
                } else if (!entry.equals(Path.of("dev", "ergodic"))) {
                    LINKS.add(Files.createSymbolicLink(repository.resolve(entry), downloads.resolve(entry)));
                }
            }
        }
    }

    @AfterAll
    static void unlink() throws IOException {
        for (Path link : LINKS) {
            Files.delete(link);
        }
    }

    @Test
    void theQuickStartRunsOnTheClassPathAndOnTheModulePath() throws Exception {
        String path = project.resolve("target/classes") + File.pathSeparator + samplersAndModel;
        String summary = run(tool("java"), "--class-path", path, MAIN);
        assertThat(summary).contains("theta[7]", "Converged").doesNotContainIgnoringCase("warning");
        assertThat(run(tool("java"), "--module-path", path, "--module", "downstream/" + MAIN))
                .isEqualTo(summary);
    }

    @Test
    void samplersAndModelBringUnderEightMegabytesOfMathematics() {
        List<Path> jars = jars(samplersAndModel);
        assertThat(jars.stream().mapToLong(jar -> jar.toFile().length()).sum()).isBetween(1_000_000L, 8_000_000L);
        // A list of what may come, since no list of test, logging and plotting libraries would be complete.
        assertThat(jars)
                .allSatisfy(jar -> assertThat(jar.getFileName().toString())
                        .matches("(ergodic|commons-(rng|numbers|statistics)|ejml|hipparchus|JTransforms|JLargeArrays"
                                + "|jspecify)-.*"));
    }

    @Test
    void theLibrariesAreInstalledWithTheirSourcesAndTheExamplesAreNot() {
        for (String module : MODULES) {
            assertThat(installed(module, "-sources.jar")).isNotEmptyFile();
        }
        assertThat(repository.resolve("dev/ergodic/ergodic-examples")).doesNotExist();
    }

    @Test
    void theBomManagesOurArtifactsAndNoOthers() {
        assertThat(installed("bom", ".pom"))
                .content()
                .doesNotContain("<parent>")
                .doesNotContainPattern("<groupId>(?!dev\\.ergodic<)");
    }

    @Test
    void eachModuleHasItsNameAndExportsAllButItsInternalPackages() {
        for (String module : MODULES) {
            ModuleDescriptor descriptor = ModuleFinder.of(installed(module, ".jar"))
                    .find("dev.ergodic." + module)
                    .map(ModuleReference::descriptor)
                    .orElseThrow();
            assertThat(descriptor.exports().stream().flatMap(export -> export.targets().stream()))
                    .allMatch(target -> target.startsWith("dev.ergodic."));
            assertThat(descriptor.exports().stream()
                            .filter(export -> !export.isQualified())
                            .map(ModuleDescriptor.Exports::source))
                    .containsExactlyInAnyOrderElementsOf(descriptor.packages().stream()
                            .filter(name -> !name.contains(".internal"))
                            .toList());
        }
    }

    /** No compiler sees the descriptors, so nothing else would notice a library that one of them forgets. */
    @Test
    void eachModuleRequiresWhatItUses() throws Exception {
        List<String> command = new ArrayList<>(List.of(
                tool("jdeps"),
                "--multi-release",
                "25",
                "--module-path",
                everything,
                "--add-modules",
                "org.jspecify",
                "--missing-deps"));
        MODULES.forEach(module -> command.add(installed(module, ".jar").toString()));
        assertThat(ChildJvm.outputOf(command)).doesNotContain("->");
    }

    private static Path installed(String module, String ending) {
        return repository.resolve(
                "dev/ergodic/ergodic-%1$s/%2$s/ergodic-%1$s-%2$s%3$s".formatted(module, VERSION, ending));
    }

    private static List<Path> jars(String path) {
        return Arrays.stream(path.split(File.pathSeparator)).map(Path::of).toList();
    }

    private static String dependenciesAfter(String argument) throws Exception {
        Path list = Files.createTempFile(scratch, "path", ".txt");
        maven(
                project,
                argument,
                "dependency:build-classpath",
                "-Dmdep.outputFile=" + list,
                "-Dergodic.version=" + VERSION);
        return Files.readString(list);
    }

    private static void maven(Path folder, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "--batch-mode",
                "--quiet",
                "--file",
                folder.resolve("pom.xml").toString(),
                "-Dmaven.repo.local=" + repository));
        command.addAll(List.of(arguments));
        ChildJvm.outputOf(command);
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private static String run(String... command) throws Exception {
        return ChildJvm.outputOf(List.of(command));
    }
}
