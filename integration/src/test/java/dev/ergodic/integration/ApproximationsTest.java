package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.Approximation;
import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Mode;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.HtmlReport;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.LaplaceApproximation;
import dev.ergodic.samplers.approximate.Pathfinder;
import dev.ergodic.samplers.approximate.PosteriorMode;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Monte Carlo bounds are five standard errors: over the whole class, a false alarm in under 1e-4 of seeds. */
class ApproximationsTest {
    private static final double[] MEAN = {3000, -0.002, 1};
    private static final double[][] COVARIANCE = {{1e6, 0.9, 0}, {0.9, 1e-6, 2e-4}, {0, 2e-4, 1}};

    /** The posterior is beta(8, 15). */
    private static final Model COIN = Model.of(m -> m.observe("heads", binomial(20, m.param("p", beta(2, 1))), 6));

    private static final Model CENTRED_SCHOOLS = Model.of(m -> {
        Real mu = m.param("mu", normal(0, 5));
        Real tau = m.param("tau", halfCauchy(5));
        Vec theta = m.params("theta", 8, normal(mu, tau));
        m.observe("y", normal(theta, 12), new double[] {28, 8, -3, 7, -1, 1, 18, 12});
    });

    @Test
    void theModeIsInNaturalUnitsUnlessAskedOtherwise() {
        Mode natural = Sampling.of(COIN).using(PosteriorMode.defaults()).seed(1).run();
        Mode logOdds = Sampling.of(COIN)
                .using(PosteriorMode.defaults().unconstrained())
                .seed(1)
                .run();

        assertThat(natural.value("p")).isCloseTo(7.0 / 21, within(1e-5));
        assertThat(logOdds.value("p")).isCloseTo(8.0 / 23, within(1e-5));
        assertThat(natural.summary().toString()).contains("0.3333", "Converged, but APPROXIMATE", "one point");
        assertThat(HtmlReport.of(natural, "coin")).contains("0.3333", "one point");
    }

    @Test
    void underFlatPriorsTheModeIsTheMaximumOfTheLikelihood() {
        Model model = Model.of(m -> m.observe(
                "y",
                normal(m.param("mu", flat()), m.param("sigma", flat().truncated(0, Double.POSITIVE_INFINITY))),
                new double[] {1001, 1002, 1006}));

        Mode mode = Sampling.of(model).using(PosteriorMode.defaults()).seed(1).run();

        assertThat(mode.value("mu")).isCloseTo(1003, within(1e-4));
        assertThat(mode.value("sigma")).isCloseTo(Math.sqrt(14.0 / 3), within(1e-4));
        assertThatThrownBy(Sampling.of(model).using(Laplace.defaults()).seed(1).run()::logEvidence)
                .hasMessageContaining("\"mu\"");
    }

    @Test
    void aDensityWithNoPeakIsNotConverged() {
        Mode mode = Sampling.of(CENTRED_SCHOOLS)
                .using(PosteriorMode.defaults())
                .seed(1)
                .run();

        assertThat(mode.summary().verdict()).contains("NOT CONVERGED", "No peak");
    }

    @Test
    void theHighestOfSeveralPeaksIsReported() {
        GradientLogDensity wells = GradientLogDensity.of(1, (x, gradient) -> {
            gradient[0] = -4 * x[0] * (x[0] * x[0] - 1) + 0.5;
            return -Math.pow(x[0] * x[0] - 1, 2) + 0.5 * x[0];
        });

        Mode mode = Sampling.of(wells)
                .using(PosteriorMode.defaults())
                .chains(30)
                .seed(1)
                .run();

        assertThat(mode.values("x")[0]).isBetween(1.0, 1.1);
        assertThat(mode.summary().verdict()).contains("Converged", "several peaks");
    }

    @Test
    void laplaceIsExactForANormalLawInAnyUnits() {
        LaplaceApproximation fit = Sampling.shared(Reference.normal(MEAN, COVARIANCE))
                .using(Laplace.defaults())
                .seed(1)
                .run();

        for (int i = 0; i < 3; i++) {
            assertThat(fit.centre()[i]).isCloseTo(MEAN[i], within(1e-3 * Math.sqrt(COVARIANCE[i][i])));
            for (int j = 0; j < 3; j++) {
                assertThat(fit.covariance()[i][j])
                        .isCloseTo(COVARIANCE[i][j], within(1e-7 * Math.sqrt(COVARIANCE[i][i] * COVARIANCE[j][j])));
            }
        }
        assertThat(fit.logEvidence()).isCloseTo(0, within(1e-6));
        assertThat(fit.summary().verdict()).startsWith("Converged, but APPROXIMATE");
    }

    @Test
    void laplaceFindsTheCurvatureEvenFromAStartAtTheMode() {
        LaplaceApproximation fit = Sampling.shared(Reference.studentT(5, new double[1], new double[] {1e-9}))
                .using(Laplace.defaults())
                .startAt(0)
                .run();

        assertThat(fit.covariance()[0][0]).isCloseTo(1e-18 * 5 / 6, withinPercentage(0.1));
    }

    @Test
    void weightsCorrectTheLaplaceApproximation() {
        LaplaceApproximation fit = Sampling.of(COIN)
                .using(Laplace.defaults())
                .draws(40_000)
                .seed(1)
                .run();
        WeightedDraws corrected = fit.weighted();

        assertThat(fit.covariance()[0][0]).isCloseTo(1 / 8.0 + 1 / 15.0, within(1e-5));
        VariableSummary p = corrected.summary().get("p");
        assertThat(p.mean()).isCloseTo(8.0 / 23, within(5 * p.mcseMean()));
        assertThat(fit.summary().get("p").mean()).isGreaterThan(8.0 / 23 + 5 * p.mcseMean());
        assertThat(corrected.logEvidence())
                .isCloseTo(Math.log(2 * 7.0 / (21 * 22)), within(5 * corrected.logEvidenceError()));
    }

    @Test
    void laplaceNamesAParameterThatNothingDetermines() {
        Model model = Model.of(m -> {
            m.param("fine", normal(0, 1));
            m.observe("y", normal(m.param("a", flat()).plus(m.param("b", flat())), 1), 3);
            m.param("alsoFine", normal(0, 1));
        });

        assertThatThrownBy(Sampling.of(model).using(Laplace.defaults()).seed(1)::run)
                .isInstanceOf(SamplingException.class)
                .hasMessageContaining("no smooth peak along b");
    }

    @Test
    void pathfinderRecoversANormalLawAndItsEvidence() {
        Approximation fit = Sampling.shared(Reference.normal(MEAN, COVARIANCE))
                .using(Pathfinder.defaults())
                .seed(1)
                .run();

        assertThat(fit.summary().verdict()).startsWith("Converged, but APPROXIMATE");
        for (int i = 0; i < 3; i++) {
            VariableSummary x = fit.summary().variables().get(i);
            assertThat(x.mean()).isCloseTo(MEAN[i], within(5 * x.mcseMean()));
            assertThat(x.sd()).isCloseTo(Math.sqrt(COVARIANCE[i][i]), within(5 * x.mcseSd()));
        }
        assertThat(fit.weighted().logEvidence())
                .isCloseTo(0, within(5 * fit.weighted().logEvidenceError()));
    }

    @Test
    void pathfinderStopsShortOfTheNeckOfAFunnelAndSaysThatItFitsBadly() {
        Approximation fit = Sampling.of(CENTRED_SCHOOLS)
                .using(Pathfinder.defaults())
                .seed(1)
                .run();

        assertThat(fit.summary().get("tau").median()).isBetween(0.01, 20.0);
        assertThat(fit.summary().verdict()).contains("NOT CONVERGED", "Pareto k");
    }

    @Test
    void startsAreDistinctDrawsHoweverUnevenTheWeights() {
        WeightedDraws uneven =
                WeightedDraws.of(List.of("x"), new double[][] {{0, 1, 2, 3}}, new double[] {-69, -69, 0, -69});
        Approximation fit = new Approximation(uneven, true, draw -> new double[] {draw}, List.of());

        assertThat(fit.values("x")).containsOnly(2);
        assertThat(fit.startPositions().stream().map(start -> start[0]))
                .startsWith(2.0)
                .containsOnly(0.0, 1.0, 2.0, 3.0);
        assertThat(fit.summary().verdict()).contains("Pareto k");
    }

    @Test
    void chainsStartAtTheDrawsOfAnApproximation() {
        Sampling<? extends GradientLogDensity> farAway =
                Sampling.shared(Reference.normal(new double[] {1e6}, new double[] {1}));
        Approximation quick = farAway.using(Pathfinder.defaults()).seed(1).run();

        Chains fit = farAway.using(Nuts.defaults())
                .startFrom(quick)
                .chains(3)
                .warmup(0)
                .draws(1)
                .run();

        assertThat(quick.weighted().values("x[0]"))
                .contains(quick.startPositions().stream().mapToDouble(x -> x[0]).toArray());
        assertThat(Arrays.stream(fit.pooled("x[0]"))).hasSize(3).allMatch(x -> Math.abs(x - 1e6) < 10);
        assertThatThrownBy(() ->
                        Sampling.of(CENTRED_SCHOOLS).using(Nuts.defaults()).startFrom(quick))
                .hasMessage("the earlier fit has dimension 1, but the target has 10");
    }
}
