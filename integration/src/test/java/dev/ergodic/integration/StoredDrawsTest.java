package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.categorical;
import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.lkjCholesky;
import static dev.ergodic.model.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Reference;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.io.StanCsv;
import dev.ergodic.io.TidyCsv;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.langevin.Ula;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.targets.Targets;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Draws that go through a file mean the same when they come back. */
class StoredDrawsTest {
    private static final Plan<Chains> BIASED = Sampling.of(Targets.standard())
            .using(Ula.defaults())
            .chains(1)
            .draws(200)
            .seed(1);

    @TempDir
    Path folder;

    @Test
    void anApproximateMethodStaysApproximate() throws IOException {
        Path checkpoint = folder.resolve("run.ergodic");
        Chains fit = BIASED.checkpoint(checkpoint)
                .sink(StanCsv.sink(folder.resolve("streamed.csv")))
                .run();

        assertThat(fit.summary().approximate()).isTrue();
        assertThat(StanCsv.read(StanCsv.write(fit, folder.resolve("written.csv")))
                        .caveats())
                .isEqualTo(fit.caveats());
        assertThat(StanCsv.read(folder.resolve("streamed_1.csv")).caveats()).isEqualTo(fit.caveats());
        assertThat(Chains.fromCheckpoint(checkpoint).caveats()).containsAll(fit.caveats());
    }

    @Test
    void soDoesTheFileOfARunThatFailed() throws IOException {
        Plan<Chains> failing = BIASED.sink(StanCsv.sink(folder.resolve("run.csv")))
                .listener(progress -> {
                    if (progress.fraction() > 0.9 && !progress.last()) {
                        throw new IllegalStateException("gone");
                    }
                });
        assertThatThrownBy(failing::run).isInstanceOf(SamplingException.class);
        assertThat(StanCsv.read(folder.resolve("run_1.csv")).summary().approximate())
                .isTrue();
    }

    @Test
    void nanDensitiesStillFailDrawsThatWereOnlyStreamed() throws IOException {
        Sampling.of(LogDensity.of(1, x -> Math.log(x[0]) - x[0]))
                .using(Slice.defaults())
                .chains(1)
                .sink(StanCsv.sink(folder.resolve("run.csv")))
                .discardDraws()
                .seed(1)
                .run();
        assertThat(StanCsv.read(folder.resolve("run_1.csv")).summary().problems())
                .singleElement()
                .matches(problem -> problem.isFailure() && problem.what().contains("NaN"));
    }

    @Test
    void aStuckVariableStaysStuck() throws IOException {
        ChainSampler<LogDensity> movesOnlyTheFirst = (density, tuning) -> (point, random, stats) -> {
            double[] next = {Variates.normal(random), point.position()[1]};
            point.moveTo(next, density.logDensity(next));
        };
        Plan<Chains> plan = Sampling.of(LogDensity.of(2, x -> -(x[0] * x[0] + x[1] * x[1]) / 2))
                .using(movesOnlyTheFirst)
                .startAt(0, 0.5);
        for (Chains fit : inMemoryWrittenAndStreamed(plan)) {
            assertThat(fit.summary().problems())
                    .singleElement()
                    .matches(problem -> problem.isFailure() && problem.what().contains("x[1] is stuck"));
        }
    }

    @Test
    void aCheckpointKnowsTheConstantsOfItsModel() {
        Path file = folder.resolve("factor.ergodic");
        Sampling.of(Model.of(m -> m.params("L", 2, 2, lkjCholesky(2))))
                .using(Nuts.defaults())
                .draws(20)
                .checkpoint(file)
                .seed(1)
                .run();
        assertThat(Chains.fromCheckpoint(file).constants()).containsExactly("L[0,0]", "L[0,1]");
    }

    @Test
    void aConstantOfTheModelStaysHarmless() throws IOException {
        Model model = Model.of(m -> m.params("L", 2, 2, lkjCholesky(2)));
        for (Chains fit : inMemoryWrittenAndStreamed(Sampling.of(model).using(Nuts.defaults()))) {
            assertThat(fit.constants()).containsExactly("L[0,0]", "L[0,1]");
            assertThat(fit.summary().converged()).isTrue();
        }
    }

    private List<Chains> inMemoryWrittenAndStreamed(Plan<Chains> plan) throws IOException {
        Chains fit = plan.chains(2)
                .sink(StanCsv.sink(folder.resolve("run.csv")))
                .seed(1)
                .run();
        return List.of(
                fit,
                StanCsv.read(StanCsv.write(fit, folder.resolve("written.csv"))),
                StanCsv.read(folder.resolve("run_1.csv"), folder.resolve("run_2.csv")));
    }

    @Test
    void aCaveatStaysOneLineOfText() throws IOException {
        Problem awkward = Problem.warning("a,=1+1;\"b\" 5%20 | β\nseed = 3", "");
        DrawSink sink = StanCsv.sink(folder.resolve("run.csv"));
        sink.note(List.of(awkward));
        sink.open(List.of("x"), 1, 7);
        sink.accept(0, new double[1], new double[7]);
        sink.close();

        assertThat(StanCsv.read(folder.resolve("run_1.csv")).caveats()).containsExactly(awkward);
        assertThat(Files.readAllLines(folder.resolve("run_1.csv")))
                .filteredOn(line -> line.contains("Caveat"))
                .singleElement()
                .matches(line -> !line.matches(".*[,;=\"].*"));
    }

    @Test
    void independentDrawsAreStreamedToOneFile() throws IOException {
        Sampling.of(Reference.normal(1, 1))
                .using(MonteCarlo.defaults())
                .sink(StanCsv.sink(folder.resolve("run.csv")))
                .run();
        assertThat(folder.toFile().list()).containsExactly("run_1.csv");
        assertThat(StanCsv.read(folder.resolve("run_1.csv")).drawCount()).isEqualTo(4000);
    }

    @Test
    void walkersAreWrittenEnsembleByEnsemble() throws IOException {
        Walkers fit = Sampling.of(Targets.standard())
                .using(Ensemble.defaults().walkers(4))
                .chains(2)
                .warmup(4)
                .draws(3)
                .seed(1)
                .run();
        TidyCsv.write(fit, folder.resolve("walkers.csv"));

        List<String> lines = Files.readAllLines(folder.resolve("walkers.csv"));
        assertThat(lines).hasSize(1 + 2 * 4 * 3);
        assertThat(lines.get(24)).startsWith("2,12,24,");
        assertThat(Double.parseDouble(lines.get(24).split(",", -1)[3])).isEqualTo(fit.values("x[0]")[1][3][2]);
    }

    @Test
    void walkersInACheckpointDoNotPassForChains() {
        Path file = folder.resolve("run.ergodic");
        Sampling.of(Targets.standard())
                .using(Ensemble.defaults())
                .warmup(4)
                .draws(3)
                .checkpoint(file)
                .run();
        assertThatThrownBy(() -> Chains.fromCheckpoint(file)).hasMessageContaining("no draws of chains");
    }

    @Test
    void aProcessThatDiscardsItsDrawsKeepsNoPath() {
        RunningSummary running = new RunningSummary();
        Skeleton fit = Sampling.of(Targets.standard())
                .using(ZigZag.defaults())
                .sink(running)
                .discardDraws()
                .seed(1)
                .run();

        assertThat(running.count()).isEqualTo(4000);
        assertThat(fit.paths()).hasSize(4).allMatch(path -> path.duration() == 0);
    }

    @Test
    void drawsOfSixDigitsStillMeetTheirConstraints() {
        Model model = Model.of(m -> {
            m.params("factor", 3, 3, lkjCholesky(2));
            m.params("effects", 4, normal(0, 3).sumToZero());
            m.observe("y", categorical(m.params("p", 3, dirichlet(2))), new int[] {0, 1, 2, 2});
        });
        Chains fit = Sampling.of(model)
                .using(Nuts.defaults())
                .chains(1)
                .draws(100)
                .seed(1)
                .run();
        Chains rounded = changed(fit, x -> new BigDecimal(x, new MathContext(6)).doubleValue());

        assertThat(model.waic(rounded).elpd()).isCloseTo(model.waic(fit).elpd(), within(1e-4));
        assertThatThrownBy(() -> model.waic(changed(fit, x -> 1.01 * x))).hasMessageContaining("but is not in draw 0");
    }

    private static Chains changed(Chains fit, DoubleUnaryOperator change) {
        return Chains.of(
                fit.names(),
                fit.names().stream()
                        .map(name -> new double[][] {
                            Arrays.stream(fit.pooled(name)).map(change).toArray()
                        })
                        .toArray(double[][][]::new));
    }
}
