package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Expectation;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each estimate must lie within five reported errors of the truth: a false alarm in 2 million for each check. */
class IndependentDrawsTest {
    private static final CubeReference UNIT_SQUARE = Reference.uniform(new double[] {0, 0}, new double[] {1, 1});
    private static final CubeReference WIDE = Reference.studentT(3, new double[2], new double[] {2.5, 2.5});

    static List<KnownTarget<? extends LogDensity>> planarTargets() {
        return List.of(
                Targets.standard(),
                Targets.ridge(),
                Targets.squiggle(),
                Targets.multimodal(),
                Targets.donut(),
                Targets.flower(),
                Targets.swissRoll(),
                Targets.bell(2),
                Targets.quarterDisc(),
                Targets.twoDiscs());
    }

    private static void assertNear(Expectation estimate, double truth) {
        assertThat(estimate.value()).isCloseTo(truth, within(5 * estimate.standardError() + 1e-12));
    }

    private static void assertRecovers(KnownTarget<?> target, WeightedDraws draws, double errors) {
        assertThat(draws.summary().problems()).isEmpty();
        assertThat(draws.logEvidenceError()).isLessThan(0.05);
        assertThat(draws.logEvidence()).isCloseTo(target.logZ(), within(errors * draws.logEvidenceError()));
        VariableSummary x = draws.summary().get("x[0]");
        assertThat(x.mean()).isCloseTo(target.mean(0), within(errors * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(Math.sqrt(target.variance(0)), within(errors * x.mcseSd()));
    }

    @ParameterizedTest
    @MethodSource("planarTargets")
    void importanceRecoversTheTruth(KnownTarget<? extends LogDensity> target) {
        WeightedDraws draws = Sampling.of(target)
                .using(Importance.of(WIDE))
                .draws(40_000)
                .seed(1)
                .run();
        assertRecovers(target, draws, 5);
        assertRecovers(target, draws.smoothed(), 5);
    }

    @ParameterizedTest
    @MethodSource("planarTargets")
    void quasiMonteCarloRecoversTheTruth(KnownTarget<? extends LogDensity> target) {
        // Errors from 32 replicates follow a t law, for which 6.3 is as rare as 5 is for a normal.
        QuasiMonteCarlo sampler = QuasiMonteCarlo.of(WIDE).replicates(32);
        assertRecovers(
                target,
                Sampling.of(target).using(sampler).draws(1 << 15).seed(1).run(),
                6.3);
    }

    @Test
    void reportedErrorsAreTheRealOnes() {
        KnownTarget<ThirdOrderLogDensity> target = Targets.multimodal();
        Reference proposal = Reference.normal(2, 2.5);
        for (Sampler<LogDensity, WeightedDraws> sampler :
                List.of(Importance.of(proposal), QuasiMonteCarlo.of(Reference.normal(2, 2.5)))) {
            double[] squaredErrors = new double[3];
            double[] reported = new double[3];
            for (int seed = 0; seed < 300; seed++) {
                WeightedDraws draws = Sampling.of(target)
                        .using(sampler)
                        .draws(1024)
                        .threads(1)
                        .seed(seed)
                        .run();
                VariableSummary x = draws.summary().get("x[0]");
                double[] errors = {
                    draws.logEvidence() - target.logZ(),
                    x.mean() - target.mean(0),
                    x.sd() - Math.sqrt(target.variance(0))
                };
                double[] claims = {draws.logEvidenceError(), x.mcseMean(), x.mcseSd()};
                Arrays.setAll(squaredErrors, i -> squaredErrors[i] + errors[i] * errors[i]);
                Arrays.setAll(reported, i -> reported[i] + claims[i] * claims[i]);
            }
            // The root mean square of 300 errors has a relative sd of 4.1%.
            for (int i = 0; i < 3; i++) {
                assertThat(Math.sqrt(squaredErrors[i] / reported[i])).isBetween(0.8, 1.22);
            }
        }
    }

    @Test
    void quasiMonteCarloBeatsTheSquareRootLaw() {
        Plan<WeightedDraws> plan = Sampling.of(Targets.bell(3))
                .using(QuasiMonteCarlo.of(Reference.normal(3, 1)).replicates(2))
                .threads(1);
        IntToDoubleFunction error = points -> Math.sqrt(IntStream.range(0, 40)
                .mapToDouble(seed ->
                        Math.pow(plan.draws(points).seed(seed).run().logEvidence() - 1.5 * Math.log(Math.PI), 2))
                .average()
                .orElseThrow());
        // Plain Monte Carlo would gain a factor of 8, give or take 16%.
        assertThat(error.applyAsDouble(128) / error.applyAsDouble(8192)).isGreaterThan(20);
    }

    @Test
    void aPoorProposalIsFlagged() {
        WeightedDraws narrow = Sampling.of(Targets.gaussian(20))
                .using(Importance.of(Reference.normal(20, 0.3)))
                .seed(1)
                .run();
        assertThat(narrow.summary().toString()).contains("NOT CONVERGED", "Pareto k");
        assertThat(narrow.smoothed().summary().toString()).contains("NOT CONVERGED", "Pareto k");
        assertThat(narrow.resample(4000).summary().converged()).isFalse();

        Reference elsewhere = Reference.uniform(new double[] {5, 5}, new double[] {6, 6});
        WeightedDraws missed = Sampling.of(Targets.quarterDisc())
                .using(Importance.of(elsewhere))
                .seed(1)
                .run();
        assertThat(missed.summary().toString()).contains("NOT CONVERGED", "Every weight is zero");
    }

    @Test
    void aDiscreteProposalSumsASeries() {
        LogDensity halves = LogDensity.of(1, x -> x[0] < 4 ? -x[0] * Math.log(2) : Double.NEGATIVE_INFINITY);
        WeightedDraws draws = Sampling.of(halves)
                .using(Importance.of(Reference.of(PoissonDistribution.of(2))))
                .seed(1)
                .run();
        assertNear(new Expectation(draws.logEvidence(), draws.logEvidenceError()), Math.log(1.875));
        assertThat(draws.summary().problems()).isEmpty();
    }

    @Test
    void aModelsEvidenceIsRightInUnconstrainedCoordinates() {
        // Under a uniform prior, each count out of 9 trials has probability 0.1.
        Model coin = Model.of(m -> m.observe("y", binomial(9, m.param("p", uniform(0, 1))), new int[] {3}));
        for (WeightedDraws draws : List.of(
                Sampling.of(coin).using(Importance.fromPrior()).seed(1).run(),
                Sampling.of(coin)
                        .using(Importance.of(Reference.normal(1, 2)))
                        .seed(1)
                        .run())) {
            assertNear(new Expectation(draws.logEvidence(), draws.logEvidenceError()), Math.log(0.1));
            assertNear(draws.expectation(p -> p[0]), 4.0 / 11);
        }
        assertThat(Sampling.of(coin)
                        .using(GridQuadrature.of(1, -12, 12))
                        .draws(200)
                        .run()
                        .logEvidence())
                .isCloseTo(Math.log(0.1), within(1e-9));
    }

    @Test
    void evidenceNeedsAProperPrior() {
        Model improper = Model.of(m -> m.observe("y", normal(m.param("level", flat()), 1), new double[] {2}));
        WeightedDraws grid = Sampling.of(improper)
                .using(GridQuadrature.of(1, -8, 12))
                .draws(200)
                .run();
        assertThat(grid.summary().get("level").mean()).isCloseTo(2, within(1e-9));
        assertThatThrownBy(grid::logEvidence).hasMessageContaining("level");
        assertThatThrownBy(Sampling.of(improper).using(Importance.fromPrior())::run)
                .hasMessageContaining("level");
    }

    @Test
    void rejectionIsExactAndKeepsItsShare() {
        Draws disc = Sampling.of(Targets.quarterDisc())
                .using(Rejection.of(UNIT_SQUARE, 0))
                .draws(50_000)
                .seed(1)
                .run();
        assertThat(disc.drawCount()).isEqualTo(50_000);
        assertThat(disc.densityEvaluations()).isEqualTo(disc.proposals());
        assertThat(disc.acceptanceRate()).isCloseTo(Math.PI / 4, within(5 * 0.0017));
        Targets.quarterDisc().statistics().forEach(s -> assertNear(disc.expectation(s::at), s.mean()));

        Rejection sampler =
                Rejection.of(Reference.normal(4, 1.5), 4 * Math.log(1.5)).proposals(200_000);
        Draws normal = Sampling.of(Targets.gaussian(4)).using(sampler).seed(1).run();
        assertThat(normal.proposals()).isEqualTo(200_000);
        assertThat(normal.acceptanceRate()).isCloseTo(Math.pow(1.5, -4), within(5 * 0.0009));
        assertNear(normal.expectation(x -> Vectors.dot(x, x)), 4);
    }

    @Test
    void rejectionRefusesABrokenOrHopelessEnvelope() {
        assertThatThrownBy(Sampling.of(Targets.standard()).using(Rejection.of(Reference.normal(2, 1.5), 0.5))::run)
                .isInstanceOf(SamplingException.class)
                .hasMessageContaining("envelope is exceeded");
        Rejection slack = Rejection.of(UNIT_SQUARE, 50);
        assertThatThrownBy(Sampling.of(Targets.quarterDisc()).using(slack)::run)
                .hasMessageContaining("hopeless: 0 of 1000000");
        Draws none =
                Sampling.of(Targets.quarterDisc()).using(slack.proposals(100)).run();
        assertThat(none.acceptanceRate()).isZero();
        assertThat(none.summary().toString()).contains("NOT CONVERGED", "no draws");
        assertThatThrownBy(Sampling.of(Targets.gaussian(3)).using(slack)::run)
                .hasMessageContaining("proposal has dimension 2");
    }

    @Test
    void plainMonteCarloHasTheTextbookError() {
        Draws gamma = Sampling.of(Reference.of(GammaDistribution.of(4, 1), ExponentialDistribution.of(3)))
                .using(MonteCarlo.defaults())
                .draws(40_000)
                .seed(1)
                .run();
        Expectation mean = gamma.expectation(x -> x[0]);
        assertNear(mean, 4);
        assertThat(mean.standardError()).isCloseTo(2 / 200.0, withinPercentage(2.5));

        Draws inverted = Sampling.of(Simulation.inverseCdf(u -> -Math.log(1 - u), Math::sqrt))
                .using(MonteCarlo.defaults())
                .draws(40_000)
                .seed(1)
                .run();
        assertNear(inverted.expectation(x -> x[0] * x[1]), 2.0 / 3);
        assertThat(inverted.summary().get("x[0]").median()).isCloseTo(Math.log(2), within(5 / 200.0));
    }

    @Test
    void theGridIsAccurateInFewDimensionsAndSaysWhenItIsNot() {
        double[] errors = {1.61e-4, 0.140, 0.587, 0.915, 5.25};
        int[] sides = {8, 5, 4, 3, 2};
        for (int d = 4; d <= 8; d++) {
            WeightedDraws grid = Sampling.of(Targets.gaussian(d))
                    .using(GridQuadrature.of(d, -5, 5))
                    .draws(4096)
                    .run();
            assertThat(grid.drawCount()).isEqualTo((int) Math.pow(sides[d - 4], d));
            assertThat(Math.abs(grid.expectation(x -> Vectors.dot(x, x)).value() / d - 1))
                    .isCloseTo(errors[d - 4], withinPercentage(1));
            assertThat(d == 4 || !grid.summary().converged()).isTrue();
        }
        WeightedDraws modes = Sampling.of(Targets.multimodal())
                .using(GridQuadrature.of(2, -9, 9))
                .run();
        assertThat(modes.logEvidence()).isCloseTo(Math.log(3), within(1e-10));
        assertThat(modes.summary().problems()).isEmpty();
        WeightedDraws cropped = Sampling.of(Targets.multimodal())
                .using(GridQuadrature.of(2, -3, 3).pointsPerAxis(50))
                .run();
        assertThat(cropped.summary().toString()).contains("edge of the box");
        assertThatThrownBy(Sampling.of(Targets.gaussian(9))
                        .using(GridQuadrature.of(9, -5, 5).pointsPerAxis(100))::run)
                .hasMessageContaining("100^9 points is too large");
    }
}
