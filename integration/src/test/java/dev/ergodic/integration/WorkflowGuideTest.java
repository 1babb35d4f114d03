package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Approximation;
import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Mode;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.ModelComparison;
import dev.ergodic.io.CheckPlots;
import dev.ergodic.model.Calibration;
import dev.ergodic.model.CalibrationReport;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.Pathfinder;
import dev.ergodic.samplers.approximate.PosteriorMode;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The samples of docs/workflow.md. Bounds are five standard errors or more; a calibration fails for 1% of seeds. */
class WorkflowGuideTest {
    private final KeyedRandom random = new KeyedRandom(1);
    private final double[] x =
            IntStream.range(0, 100).mapToDouble(i -> i / 25.0).toArray();
    private final double[] y =
            Arrays.stream(x).map(at -> 1 + 2 * at + Variates.normal(random)).toArray();
    private final Model model = line(x, y);

    @TempDir
    Path folder;

    static Model line(double[] x, double[] y) {
        return Model.of(m -> {
            Real intercept = m.param("intercept", normal(0, 5));
            Real slope = m.param("slope", normal(0, 5));
            Vec mean = m.record("mean", Vec.of(x).times(slope).plus(intercept));
            m.observe("y", normal(mean, m.param("noise", halfNormal(2))), y);
        });
    }

    @Test
    void predictingCheckingAndComparing() throws IOException {
        Predictions prior = model.priorPredictive(1000, 1);
        CheckPlots.intervals(prior, "y", "x", x).save(folder.resolve("prior.png"));

        Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
        Predictions replicas = model.predict(fit);
        CheckPlots.distribution(replicas, "y").save(folder.resolve("replicas.png"));
        double share = replicas.pValue("y", data -> Arrays.stream(data).max().orElseThrow());

        Predictions future = line(new double[] {5, 6}, null).predict(fit);
        double[] expected = future.mean("mean");
        double[][] band = future.quantiles("y", 0.05, 0.95);

        Model level =
                Model.of(m -> m.observe("y", normal(m.param("mu", normal(0, 5)), m.param("sd", halfNormal(5))), y));
        Chains levelFit = Sampling.of(level).using(Nuts.defaults()).seed(1).run();

        Loo loo = model.loo(fit);
        ModelComparison ranking = ModelComparison.of(Map.of("line", loo, "level", level.loo(levelFit)));

        assertThat(share).isBetween(0.0001, 0.9999);
        assertThat(expected).containsExactly(new double[] {11, 13}, within(1.8));
        assertThat(band[1][0] - band[0][0]).isCloseTo(2 * 1.645 * 1.04, within(1.25));
        assertThat(ranking.best()).isEqualTo("line");
        assertThat(folder.resolve("replicas.png")).isNotEmptyFile();
    }

    @Test
    void quickFits() {
        Mode mode = Sampling.of(model).using(PosteriorMode.defaults()).seed(1).run();
        Approximation normal =
                Sampling.of(model).using(Laplace.defaults()).seed(1).run();
        Approximation quick =
                Sampling.of(model).using(Pathfinder.defaults()).seed(1).run();
        Chains fit = Sampling.of(model)
                .using(Nuts.defaults())
                .startFrom(quick)
                .seed(1)
                .run();

        double slope = fit.summary().get("slope").mean();
        assertThat(mode.value("slope")).isCloseTo(slope, within(0.02));
        assertThat(normal.summary().get("slope").mean()).isCloseTo(slope, within(0.02));
        assertThat(model.predict(quick).get("slope").mean()).isCloseTo(slope, within(0.02));
    }

    @Tag("slow")
    @Test
    void calibrating() {
        Model model = line(new double[] {-1, 0, 1, 2, 3, 4, 5, 6, 7, 8}, null);

        CalibrationReport report = Calibration.of(model).seed(1).run(Nuts.defaults());

        assertThat(report.failures()).isEmpty();
    }
}
