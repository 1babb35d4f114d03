package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Variates;
import dev.ergodic.diagnostics.RankCalibration;
import dev.ergodic.model.Calibration;
import dev.ergodic.model.CalibrationReport;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A calibration that should pass fails for at most 1% of seeds. */
class CalibrationTest {
    private static Model schools(UnaryOperator<Vec> noise) {
        return Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfNormal(3));
            Vec theta =
                    m.record("theta", m.params("z", 6, normal(0, 1)).times(tau).plus(mu));
            m.observe("y", normal(theta, noise.apply(Vec.of(4, 5, 3, 6, 4, 5))), (double[]) null);
        });
    }

    @Tag("slow")
    @Test
    void aHierarchicalModelPasses() {
        CalibrationReport report = Calibration.of(schools(sd -> sd)).seed(1).run(Nuts.defaults());
        assertThat(report.failures()).isEmpty();
        assertThat(report.names()).hasSize(15).contains("tau", "theta[5]", "the log likelihood");
    }

    @Tag("slow")
    @Test
    void aVarianceMistakenForAStandardDeviationFails() {
        CalibrationReport report =
                Calibration.of(schools(Vec::sqrt), schools(sd -> sd)).seed(1).run(Nuts.defaults());
        assertThat(report.passed()).isFalse();
        assertThat(report.toString()).contains("NOT CALIBRATED", "tau is too high", "is too narrow");
    }

    @Test
    void aSimulatorInPlainJavaShowsAWrongPrior() {
        assertThat(ownSimulator(0).failures()).isEmpty();
        assertThat(ownSimulator(1).toString()).contains("mu is too high");
    }

    private static CalibrationReport ownSimulator(double priorMean) {
        return Calibration.of(random -> {
                    double mu = Variates.normal(random);
                    double y = mu + Variates.normal(random);
                    Model model = Model.of(m -> m.observe("y", normal(m.param("mu", normal(priorMean, 1)), 1), y));
                    return new Calibration.Trial(model, Map.of("mu", new double[] {mu}));
                })
                .seed(1)
                .run(Laplace.defaults());
    }

    /** At the stated rate the count is binomial(2000, 0.01) at most, which passes 40 with probability 3e-5. */
    @Test
    void evenRanksRaiseFewerAlarmsThanIsStated() {
        KeyedRandom random = new KeyedRandom(1);
        long alarms = IntStream.range(0, 2000)
                .mapToObj(i -> random.ints(200, 0, RankCalibration.DRAWS + 1).toArray())
                .filter(ranks -> RankCalibration.of(ranks).pValue() < 0.01)
                .count();
        assertThat(alarms).isBetween(1L, 40L);
    }

    @Test
    void whatCannotBeSimulatedIsRefused() {
        Model model = Model.of(m ->
                m.factor("penalty", m.param("a", normal(0, 1)).square().negate()));

        assertThatThrownBy(() -> Calibration.of(model)).hasMessageContaining("\"penalty\" is not plain data");
    }
}
