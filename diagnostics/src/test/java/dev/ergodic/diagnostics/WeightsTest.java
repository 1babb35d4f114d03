package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;

class WeightsTest {
    private static final double ZERO = Double.NEGATIVE_INFINITY;

    @Test
    void stackingGivesEachModelTheShareOfTheDataThatOnlyItPredicts() {
        double[] first = {0, 0, 0, -900};
        double[] second = {-900, -900, -900, 0};
        double[] worse = {-3, -3, -3, -3};

        Map<String, Double> weights = ModelComparison.of(Map.of(
                        "first", Loo.of(new double[][] {first, first}),
                        "second", Loo.of(new double[][] {second, second}),
                        "worse", Loo.of(new double[][] {worse, worse})))
                .stackingWeights();

        assertThat(weights.get("first")).isCloseTo(0.75, within(1e-6));
        assertThat(weights.get("second")).isCloseTo(0.25, within(1e-6));
        assertThat(weights.get("worse")).isCloseTo(0, within(1e-6));
    }

    @Test
    void slowChainsLengthenTheSmoothedTail() {
        Random random = new Random(1);
        double[][][] chains = new double[4][1000][1];
        double state = 0;
        for (double[][] chain : chains) {
            for (double[] draw : chain) {
                state = 0.9 * state + 0.3 * random.nextGaussian();
                draw[0] = -state * state / 2;
            }
        }
        double[][] likelihoods = Arrays.stream(chains)
                .map(chain -> Arrays.stream(chain)
                        .mapToDouble(draw -> Math.exp(draw[0]))
                        .toArray())
                .toArray(double[][]::new);
        double[][] pooled = Arrays.stream(chains).flatMap(Arrays::stream).toArray(double[][]::new);
        double[] logWeights =
                Arrays.stream(pooled).mapToDouble(draw -> -draw[0]).toArray();

        assertThat(Loo.of(PointwiseLogLikelihood.ofChains(chains)).paretoK()[0])
                .isCloseTo(Psis.smooth(logWeights, Ess.unsplit(likelihoods) / 4000), within(1e-12))
                .isNotEqualTo(Loo.of(pooled).paretoK()[0]);
    }

    @Test
    void likelihoodsTooSmallForADoubleStillCrossValidate() {
        Loo loo = Loo.of(new double[][] {{-5000}, {-1000}, {-1001}});

        assertThat(loo.elpd()).isCloseTo(-5000 + Math.log(3), within(1e-9));
    }

    @Test
    void arithmeticSurvivesExtremeWeights() {
        double[] logWeights = {-2000, ZERO, -2000 + Math.log(3)};
        assertThat(LogWeights.logSum(logWeights)).isCloseTo(-2000 + Math.log(4), within(1e-12));
        assertThat(LogWeights.logSum(logWeights[0], logWeights[2])).isCloseTo(-2000 + Math.log(4), within(1e-12));
        assertThat(LogWeights.logSum(ZERO, ZERO)).isEqualTo(ZERO);
        assertThat(LogWeights.normalize(logWeights)).containsExactly(new double[] {0.25, 0, 0.75}, within(1e-12));
        assertThat(LogWeights.logMeanError(logWeights)).isCloseTo(Math.sqrt(7.0) / 4, within(1e-12));
        assertThat(Ess.kish(logWeights)).isCloseTo(1.6, within(1e-12));
        assertThat(Ess.kish(new double[] {ZERO})).isZero();
        assertThatThrownBy(() -> Ess.kish(new double[] {0, Double.NaN})).hasMessageContaining("number 1 is NaN");
        assertThatThrownBy(() -> LogWeights.normalize(new double[] {ZERO})).hasMessageContaining("positive");
    }

    @Test
    void oneDominantWeightIsUnreliableAndEqualOnesAreNot() {
        double[] logWeights = new double[1000];
        assertThat(Psis.of(logWeights).reliable()).isTrue();
        logWeights[3] = 69;
        assertThat(Psis.of(logWeights).reliable()).isFalse();
        assertThat(Psis.of(new Random(1).doubles(1000, -1e5, 0).toArray()).reliable())
                .isFalse();
        Arrays.fill(logWeights, ZERO);
        assertThat(Psis.of(logWeights).reliable()).isFalse();
        Arrays.fill(logWeights, 0, 40, 0);
        assertThat(Psis.of(logWeights).logWeights()).isEqualTo(logWeights);
    }

    @Test
    void aConstantLogLikelihoodRaisesNoAlarm() {
        double[][] logLikelihood = Fixtures.map(new double[1000][1], _ -> Math.log(0.5));
        for (Elpd estimate : List.of(Loo.of(logLikelihood), Waic.of(logLikelihood))) {
            assertThat(estimate.elpd()).isCloseTo(Math.log(0.5), within(1e-12));
            assertThat(estimate.reliable()).isTrue();
        }
    }

    /** Normal data with a known sd and a flat prior on the mean, whose posterior is laid out at its quantiles. */
    private static double[][] logLikelihood(double[] y, double sd) {
        var posterior = NormalDistribution.of(Arrays.stream(y).average().orElseThrow(), sd / Math.sqrt(y.length));
        return IntStream.range(0, 4000)
                .mapToObj(s -> NormalDistribution.of(posterior.inverseCumulativeProbability((s + 0.5) / 4000), sd))
                .map(law -> Arrays.stream(y).map(law::logDensity).toArray())
                .toArray(double[][]::new);
    }

    @Test
    void estimatesMatchExactCrossValidationAndRankModels() {
        double[] y = IntStream.range(0, 40).mapToDouble(i -> 1.4 * Math.sin(i)).toArray();
        double sum = Arrays.stream(y).sum();
        double exact = Arrays.stream(y)
                .map(v -> NormalDistribution.of((sum - v) / 39, Math.sqrt(40.0 / 39))
                        .logDensity(v))
                .sum();
        Loo right = Loo.of(logLikelihood(y, 1));
        Loo wide = Loo.of(logLikelihood(y, 3));
        Waic waic = Waic.of(logLikelihood(y, 1));
        assertThat(right.elpd()).isCloseTo(exact, within(0.01));
        assertThat(waic.elpd()).isCloseTo(exact, within(0.01));
        assertThat(waic.effectiveParameters()).isCloseTo(1, within(0.1));

        ModelComparison comparison = ModelComparison.of(Map.of("a wide one", wide, "right", right));
        ModelComparison.Ranked second = comparison.ranking().get(1);
        assertThat(comparison.best()).isEqualTo("right");
        assertThat(second.difference()).isCloseTo(wide.elpd() - right.elpd(), within(1e-10));
        // Here every observation's elpd falls with its squared residual in both models, so the errors subtract.
        assertThat(second.differenceError()).isCloseTo(right.standardError() - wide.standardError(), within(1e-3));
        assertThat(comparison.toString().lines()).hasSize(3);
    }

    @Test
    void badLogLikelihoodsAreNamed() {
        assertThatThrownBy(() -> Loo.of(new double[][] {{0, 0}, {0, Double.NaN}}))
                .hasMessageContaining("observation 1 in draw 1");
        assertThatThrownBy(() -> Waic.of(new double[][] {{0, 0}, {0}})).hasMessageContaining("draw 1 has 1");
        assertThatThrownBy(() ->
                        ModelComparison.of(Map.of("a", Waic.of(new double[2][3]), "b", Waic.of(new double[2][4]))))
                .hasMessageContaining("share their observations");
    }

    @Test
    void theErrorOfAnElpdIsThatOfASumOverObservations() {
        double[] observations = {-1, -2, -6};
        assertThat(Waic.of(new double[][] {observations, observations}).standardError())
                .isCloseTo(Math.sqrt(3 * 7), within(1e-12));
    }

    @Test
    void fewDrawsLowerTheThresholdOfParetoK() {
        assertThat(Psis.threshold(100)).isEqualTo(0.5);
        assertThat(Psis.threshold(10_000)).isEqualTo(0.7);
        assertThat(Loo.of(new double[100][1]).paretoKThreshold()).isEqualTo(0.5);
    }

    @Test
    void aFlatTailHasTheLowestShapeAndTiesWithTheCutOffAreNoPartOfATail() {
        double[] logWeights = new double[1000];
        assertThat(Psis.of(logWeights).paretoK()).isEqualTo(Double.NEGATIVE_INFINITY);
        Arrays.fill(logWeights, 0, 40, 1);
        assertThat(Psis.of(logWeights).paretoK()).isEqualTo(Double.NEGATIVE_INFINITY);
        Arrays.setAll(logWeights, i -> Math.max(0, 4 - i));
        assertThat(Psis.of(logWeights).paretoK()).isEqualTo(Double.POSITIVE_INFINITY);
        Arrays.setAll(logWeights, i -> Math.max(0, 5 - i));
        assertThat(Psis.of(logWeights).paretoK()).isFinite();
    }

    @Test
    void anObservationThatVariesTooMuchMakesWaicUnreliable() {
        PointwiseLogLikelihood source =
                PointwiseLogLikelihood.of(new double[][] {{-1, Math.log(0.1)}, {-1, Math.log(0.7)}});
        assertThat(source.logPredictiveDensities()).containsExactly(new double[] {-1, Math.log(0.4)}, within(1e-12));
        assertThat(Waic.of(source.toArray()).unreliableObservations()).containsExactly(1);
        assertThat(Waic.of(source).reliable()).isFalse();
    }
}
