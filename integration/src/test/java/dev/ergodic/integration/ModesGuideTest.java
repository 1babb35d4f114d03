package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.halfCauchy;
import static dev.ergodic.model.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Expectation;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.samplers.tempering.TemperedChains;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** The examples of modes-and-evidence.md, and those on ellipses and ensembles in gradient-free.md. */
class ModesGuideTest {
    /** By quadrature over tau, with mu and the effects integrated out in closed form. */
    private static double logEvidenceOfSchools(double[] y, double[] sigma) {
        double sum = 0;
        int points = 4000;
        for (int point = 0; point < points; point++) {
            double tau = 5 * Math.tan(Math.PI / 2 * (point + 0.5) / points);
            double[][] covariance = new double[8][8];
            for (int i = 0; i < 8; i++) {
                Arrays.fill(covariance[i], 25);
                covariance[i][i] += tau * tau + sigma[i] * sigma[i];
            }
            sum += Math.exp(Reference.normal(new double[8], covariance).logDensity(y));
        }
        return Math.log(sum / points);
    }

    @Test
    void aModelNeedsNothingMore() {
        double[] y = {28, 8, -3, 7, -1, 1, 18, 12};
        double[] sigma = {15, 10, 16, 11, 9, 11, 10, 18};
        Model schools = Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfCauchy(5));
            Vec z = m.params("z", 8, normal(0, 1));
            m.observe("y", normal(z.times(tau).plus(mu), Vec.of(sigma)), y);
        });

        WeightedDraws smc = Sampling.of(schools).using(Smc.defaults()).seed(1).run();
        double logZ = smc.logEvidence();
        double error = smc.logEvidenceError();

        ParallelTempering<GradientLogDensity> tempering = ParallelTempering.of(Nuts.defaults());
        TemperedChains chains = Sampling.of(schools).using(tempering).seed(1).run();

        double truth = logEvidenceOfSchools(y, sigma);
        assertThat(logZ).isCloseTo(truth, within(5 * error));
        assertThat(chains.logEvidence()).isCloseTo(truth, within(5 * chains.logEvidenceError()));
    }

    @Test
    void aDensityTakesAReference() {
        LogDensity discs =
                LogDensity.of(2, x -> Math.hypot(Math.abs(x[0]) - 3, x[1]) < 1 ? 0 : Double.NEGATIVE_INFINITY);
        var path = Tempered.of(discs, Reference.normal(2, 4));
        WeightedDraws nested =
                Sampling.of(path).using(NestedSampling.defaults()).seed(1).run();
        Expectation right = nested.expectation(x -> x[0] > 0 ? 1 : 0); // about 1/2

        assertThat(right.value()).isCloseTo(0.5, within(5 * right.standardError()));
        assertThat(nested.logEvidence()).isCloseTo(Math.log(2 * Math.PI), within(5 * nested.logEvidenceError()));
    }

    @Test
    void ellipsesAndEnsembles() {
        var ridge = Sampling.of(Targets.ridge());
        Chains ellipses = ridge.using(EllipticalSlice.defaults()).seed(1).run();
        Walkers walkers = ridge.using(Ensemble.defaults()).seed(1).run();

        Truth.assertMoments(ellipses, Targets.ridge());
        Truth.assertMean(walkers, "x[0]", 0);
    }
}
