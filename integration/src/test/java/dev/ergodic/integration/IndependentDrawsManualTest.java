package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Expectation;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.independent.Simulation;
import org.junit.jupiter.api.Test;

/** The examples of docs/independent-draws.md, each within five of its errors. */
class IndependentDrawsManualTest {
    @Test
    void weightedMethods() {
        LogDensity bell = LogDensity.of(2, x -> -x[0] * x[0] - x[1] * x[1]);
        CubeReference proposal = Reference.studentT(5, new double[] {0, 0}, new double[] {1, 1});
        WeightedDraws fit =
                Sampling.of(bell).using(Importance.of(proposal)).seed(1).run();
        double logZ = fit.logEvidence();
        Expectation radius = fit.expectation(x -> Math.hypot(x[0], x[1]));
        Draws plain = fit.resample(1000);

        Sampler<LogDensity, WeightedDraws> evenly = QuasiMonteCarlo.of(proposal);
        WeightedDraws sharper = Sampling.of(bell).using(evenly).seed(1).run();

        WeightedDraws grid =
                Sampling.of(bell).using(GridQuadrature.of(2, -6, 6)).run();

        assertThat(logZ).isCloseTo(Math.log(Math.PI), within(5 * fit.logEvidenceError()));
        assertThat(radius.value()).isCloseTo(Math.sqrt(Math.PI) / 2, within(5 * radius.standardError()));
        assertThat(plain.drawCount()).isEqualTo(1000);
        assertThat(sharper.logEvidenceError()).isLessThan(fit.logEvidenceError());
        assertThat(grid.logEvidence()).isCloseTo(Math.log(Math.PI), within(1e-10));
    }

    @Test
    void exactMethods() {
        LogDensity disc = LogDensity.of(2, x -> Math.hypot(x[0], x[1]) < 1 ? 0 : Double.NEGATIVE_INFINITY);
        Reference square = Reference.uniform(new double[] {-1, -1}, new double[] {1, 1});
        Rejection rejection = Rejection.of(square, Math.log(4));
        Draws inside = Sampling.of(disc).using(rejection).seed(1).run();
        double pi = 4 * inside.acceptanceRate();

        Simulation waiting = Simulation.inverseCdf(u -> -Math.log(1 - u));
        Draws waits = Sampling.of(waiting).using(MonteCarlo.defaults()).seed(1).run();
        Expectation overTwo = waits.expectation(x -> x[0] > 2 ? 1 : 0);

        assertThat(pi).isCloseTo(Math.PI, within(5 * 0.023));
        assertThat(overTwo.value()).isCloseTo(Math.exp(-2), within(5 * overTwo.standardError()));
    }
}
