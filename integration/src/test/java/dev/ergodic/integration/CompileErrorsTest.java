package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A method that would give wrong answers on a target does not compile with it. */
class CompileErrorsTest {
    private static final String HEAD = """
            import dev.ergodic.core.*; import dev.ergodic.model.*; import dev.ergodic.samplers.gibbs.*;
            import dev.ergodic.samplers.hamiltonian.*; import dev.ergodic.samplers.langevin.*;
            import dev.ergodic.samplers.metropolis.*; import dev.ergodic.samplers.tempering.*;
            class Use { void use(LogDensity plain, GradientLogDensity smooth, Model model, Reference box, GradientReference normal) {
            """;

    /** Each line that must not compile, then its nearest neighbour that must. */
    private static final String[][] PAIRS = {
        {"Sampling.of(plain).using(Nuts.defaults())", "Sampling.of(smooth).using(Nuts.defaults())"},
        {"ParallelTempering.of(Ula.defaults())", "Sampling.of(smooth).using(Ula.defaults())"},
        {"Smc.of(Ula.defaults())", "Smc.of(Mala.defaults())"},
        {
            "ParallelTempering.of(Gibbs.sweep().draw(0, (x, random) -> 0))",
            "Sampling.of(plain).using(Gibbs.sweep().draw(0, (x, random) -> 0))"
        },
        {"Smc.of(Gibbs.sweep().draw(0, (x, random) -> 0))", "Smc.of(Gibbs.sweep().update(RandomWalk.defaults(), 0))"},
        {"Smc.of(Metropolis.symmetric((x, random) -> {}).onRatio())", "Smc.of(Metropolis.symmetric((x, random) -> {}))"
        },
        {"Sampling.of(plain).using(Smc.defaults())", "Sampling.of(model).using(Smc.defaults()).run().logEvidence()"},
        {
            "Sampling.of(smooth).using(ParallelTempering.of(Nuts.defaults()))",
            "Sampling.of(model).using(ParallelTempering.of(Nuts.defaults())).run().summary()"
        },
        {
            "Sampling.of(Tempered.of(plain)).using(ParallelTempering.of(Nuts.defaults()))",
            "Sampling.of(Tempered.of(smooth)).using(ParallelTempering.of(Nuts.defaults()))"
        },
        {
            "Sampling.of(Tempered.of(smooth, box)).using(Smc.of(Nuts.defaults()))",
            "Sampling.of(Tempered.of(smooth, normal)).using(Smc.of(Nuts.defaults()))"
        },
    };

    @Test
    void misusesAreTypeErrorsAndTheirNeighboursCompile(@TempDir Path classes) {
        assertThat(errors(1, classes)).isEmpty();

        List<Diagnostic<? extends JavaFileObject>> errors = errors(0, classes);
        assertThat(errors)
                .allMatch(error -> error.getCode().startsWith("compiler.err.cant.apply.symbol")
                        || error.getCode().equals("compiler.err.prob.found.req"));
        assertThat(errors.stream()
                        .map(error -> error.getLineNumber() - HEAD.lines().count()))
                .containsExactlyElementsOf(
                        LongStream.rangeClosed(1, PAIRS.length).boxed().toList());
    }

    private static List<Diagnostic<? extends JavaFileObject>> errors(int column, Path classes) {
        String source =
                Arrays.stream(PAIRS).map(pair -> pair[column] + ";\n").collect(Collectors.joining("", HEAD, "}}"));
        JavaFileObject file = new SimpleJavaFileObject(URI.create("string:///Use.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }
        };
        DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
        List<String> options =
                List.of("-proc:none", "-d", classes.toString(), "-cp", System.getProperty("java.class.path"));
        ToolProvider.getSystemJavaCompiler()
                .getTask(null, null, collector, options, null, List.of(file))
                .call();
        return collector.getDiagnostics().stream()
                .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }
}
