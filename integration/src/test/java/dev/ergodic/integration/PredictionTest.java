package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.approximate.PosteriorMode;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.independent.Importance;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Predictions against closed forms, from exact draws. Bounds are five standard errors: false alarms below 1e-4 in all. */
class PredictionTest {
    private static final int DRAWS = 20_000;
    /** Exact draws of a slope that is normal(2, 0.5). */
    private static final Chains SLOPE = slopeDraws();

    private static Chains slopeDraws() {
        KeyedRandom random = new KeyedRandom(1);
        double[] draws = DoubleStream.generate(() -> 2 + 0.5 * Variates.normal(random))
                .limit(DRAWS)
                .toArray();
        return Chains.of(List.of("slope"), new double[][][] {{draws}});
    }

    private static Model line(double[] x, double[] y) {
        return Model.of(m -> {
            Vec mean = m.record("mean", Vec.of(x).times(m.param("slope", normal(0, 3))));
            m.observe("y", normal(mean, 1), y);
        });
    }

    private static void assertNormal(VariableSummary drawn, double mean, double variance) {
        assertThat(drawn.mean()).isCloseTo(mean, within(5 * Math.sqrt(variance / DRAWS)));
        assertThat(drawn.sd()).isCloseTo(Math.sqrt(variance), within(5 * Math.sqrt(variance / 2 / DRAWS)));
    }

    @Test
    void newDataGetTheUncertaintyOfTheParametersAndOfTheNoise() {
        Predictions predictions = line(new double[] {1, 4}, null).predict(SLOPE);

        assertThat(predictions.names()).containsExactly("slope", "mean", "y");
        assertNormal(predictions.get("mean[1]"), 8, 4);
        assertNormal(predictions.get("y[0]"), 2, 1.25);
        assertNormal(predictions.get("y[1]"), 8, 5);
        assertThat(predictions.quantile("y", 0.975)[1]).isCloseTo(8 + 1.96 * Math.sqrt(5), within(0.22));
        assertThat(predictions.observed("y")).isEmpty();
    }

    @Test
    void thePriorPredictsWithoutSeeingTheData() {
        Predictions prior = line(new double[] {2}, new double[] {100}).priorPredictive(DRAWS, 1);

        assertNormal(prior.get("slope"), 0, 9);
        assertNormal(prior.get("y[0]"), 0, 37);
        assertThat(prior.pValue("y", y -> y[0])).isZero();
    }

    @Test
    void everyViewShowsTheSameDrawsWhateverTheThreads() throws Exception {
        Model model = line(new double[] {1, 4}, new double[] {2, 8});
        Predictions predictions = model.predict(SLOPE, 5);
        double[] second = predictions.values("y[1]");

        assertThat(predictions.statistic("y", y -> y[1])).isEqualTo(second);
        assertThat(predictions.draw("y", 17)[1]).isEqualTo(second[17]);
        assertThat(predictions.thinnedTo(DRAWS / 10).values("y[1]")[3]).isEqualTo(second[30]);
        assertThat(predictions.mean("y")[1]).isCloseTo(predictions.get("y[1]").mean(), within(1e-10));
        assertThat(model.predict(SLOPE, 6).values("y[1]")).isNotEqualTo(second);
        ForkJoinPool pool = new ForkJoinPool(5);
        assertThat(pool.submit(() -> model.predict(SLOPE, 5).mean("y")).get()).isEqualTo(predictions.mean("y"));
        pool.shutdown();
    }

    @Test
    void twoScenariosShareTheirParametersButNotTheirNoise() {
        double[] low = line(new double[] {1}, null).predict(SLOPE).values("y[0]");
        double[] high = line(new double[] {2}, null).predict(SLOPE).values("y[0]");

        double meanSquare = IntStream.range(0, DRAWS)
                .mapToDouble(i -> Math.pow(high[i] - low[i] - 2, 2))
                .average()
                .orElseThrow();
        assertThat(meanSquare).isCloseTo(2.25, within(5 * 2.25 * Math.sqrt(2.0 / DRAWS)));
    }

    @Test
    void predictionsBuildOnOneAnother() {
        Model walk = Model.of(m -> {
            Real drift = m.param("slope", normal(0, 3));
            Real level = Real.of(0);
            for (int step = 0; step < 3; step++) {
                level = m.predict("level[" + step + "]", normal(level.plus(drift), 1));
            }
            m.record("doubled", level.times(2));
        });

        Predictions predictions = walk.predict(SLOPE);

        assertThat(walk.names()).containsExactly("slope");
        assertNormal(predictions.get("level[2]"), 6, 9 * 0.25 + 3);
        assertThat(predictions.draw("doubled", 3)[0]).isEqualTo(2 * predictions.draw("level", 3)[2]);
    }

    @Test
    void theStepsOfALongForecastShareWhatComesFromTheParameters() {
        Model walk = Model.of(m -> {
            Real slope = m.param("slope", normal(0, 3));
            Vec drifts = Vec.filled(20, 1).times(slope).cumulativeSum().div(10);
            Real level = m.predict("start", 2, normal(slope, 1)).sum();
            for (int step = 0; step < 20; step++) {
                level = m.predict("level[" + step + "]", normal(level.plus(drifts.get(step)), 1));
                if (step == 9) {
                    m.record("halfway", level.times(2));
                }
            }
            m.predict("impossible", normal(level, slope.minus(99)));
        });

        Predictions predictions = walk.predict(SLOPE);

        // The last level is 23 slopes and 22 standard normals.
        assertNormal(predictions.get("level[19]"), 23 * 2, 23 * 23 * 0.25 + 22);
        assertThat(predictions.draw("halfway", 3)[0]).isEqualTo(2 * predictions.values("level[9]")[3]);
        assertThatThrownBy(() -> predictions.draw("impossible", 0)).hasMessageContaining("sd of normal must be above");
    }

    /** A random walk of 12 steps, with a jump in the sixth. */
    private static Predictions walkWithJump(double jump) {
        return Model.of(m -> {
                    Real level = m.param("slope", normal(0, 3));
                    for (int step = 0; step < 12; step++) {
                        level = m.predict("level[" + step + "]", normal(step == 5 ? level.plus(jump) : level, 1));
                        m.predict("noise[" + step + "]", normal(0, 1));
                    }
                })
                .predict(SLOPE);
    }

    private static void assertUncorrelatedStandardNormals(double[] a, double[] b) {
        double product = IntStream.range(0, DRAWS).mapToDouble(i -> a[i] * b[i]).sum() / DRAWS;
        assertThat(product).isCloseTo(0, within(5 / Math.sqrt(DRAWS)));
    }

    @Test
    void theNoiseOfAForecastIsNewInEachStepDrawAndScenario() {
        Predictions calm = walkWithJump(0);
        double[] sixth = calm.statistic("level", level -> level[5] - level[4]);
        double[] noise = calm.values("noise[5]");

        assertNormal(calm.get("level[11]"), 2, 12.25);
        assertNormal(calm.get("noise[5]"), 0, 1);
        assertUncorrelatedStandardNormals(sixth, calm.statistic("level", level -> level[6] - level[5]));
        assertUncorrelatedStandardNormals(sixth, walkWithJump(1).statistic("level", level -> level[5] - level[4] - 1));
        assertUncorrelatedStandardNormals(noise, calm.values("noise[6]"));
        assertUncorrelatedStandardNormals(
                noise,
                IntStream.range(0, DRAWS)
                        .mapToDouble(i -> noise[(i + 1) % DRAWS])
                        .toArray());
    }

    @Test
    void aForecastIsTheSameDrawByDrawAsAllAtOnce() {
        Predictions predictions = walkWithJump(1);
        double[] last = predictions.values("level[11]");

        for (int draw : new int[] {DRAWS - 1, 0, 1, 16, 17, 2499, 2500}) {
            assertThat(predictions.draw("level", draw)[11]).isEqualTo(last[draw]);
        }
        assertThat(predictions.thinnedTo(DRAWS / 10).values("level[11]")[3]).isEqualTo(last[30]);
    }

    @Test
    void aForecastTakesEveryKindOfScalarAndTheEdgesOfADomain() {
        Predictions predictions = Model.of(m -> {
                    Real slope = m.param("slope", normal(0, 3));
                    Real alive = Real.of(4);
                    for (int step = 0; step < 8; step++) {
                        alive = m.predict("alive[" + step + "]", binomial(alive, Real.of(0.75)));
                    }
                    m.predict("choice", categorical(Vec.of(0, 0, 1)));
                    m.predict("mixed", mixture(Real.of(0.5), normal(slope, 1), normal(slope, 1)));
                })
                .predict(SLOPE);

        double survival = Math.pow(0.75, 8);
        assertThat(predictions.mean("alive")[7])
                .isCloseTo(4 * survival, within(5 * Math.sqrt(4 * survival * (1 - survival) / DRAWS)));
        assertThat(predictions.mean("choice")).containsExactly(2);
        assertNormal(predictions.get("mixed"), 2, 1.25);
    }

    @Test
    void aForecastFailsOnlyAtTheDrawThatIsImpossible() {
        double[] slopes = new double[160];
        Arrays.fill(slopes, 1);
        slopes[25] = -1;
        Predictions predictions = Model.of(m -> {
                    Real slope = m.param("slope", normal(0, 3));
                    for (int step = 0; step < 8; step++) {
                        m.predict("next[" + step + "]", normal(0, slope));
                    }
                })
                .predict(Chains.of(List.of("slope"), new double[][][] {{slopes}}));

        assertThatThrownBy(() -> predictions.mean("next")).hasMessageContaining("at draw 25: the sd of normal");
        assertThat(predictions.thinnedTo(80).mean("next")).hasSize(8);
    }

    @Test
    void theObservationsOfALoopAreOneArray() {
        double[] y = {3, 1, 4, 1, 5, 9, 2, 6, 5};
        Model loop = Model.of(m -> {
            Real slope = m.param("slope", normal(0, 3));
            for (int i = 0; i < y.length; i++) {
                m.observe(normal(slope.times(i), 1), y[i]);
            }
        });

        assertThat(loop.predict(SLOPE).observed("observations")).contains(y);
        assertNormal(loop.predict(SLOPE).get("observations[4]"), 8, 5);
    }

    @Test
    void missingDataTakeTheirShapeFromTheDistribution() {
        Model model = Model.of(m -> {
            Real slope = m.param("slope", normal(0, 3));
            Mat logits = Mat.of(new double[][] {{0, 99, 0}, {0, 0, 99}})
                    .times(slope.abs().plus(1));
            m.observe("choice", categoricalLogit(logits), (int[]) null);
            m.observe("point", multiNormal(logits, Mat.identity(3)), (double[][]) null);
        });

        assertThat(model.predict(SLOPE).mean("choice")).containsExactly(1, 2);
        assertThat(model.predict(SLOPE).draw("point", 0)).hasSize(6);
        assertThatThrownBy(() ->
                        Model.of(m -> m.observe("y", categorical(m.params("p", 3, dirichlet(1))), (int[]) null)))
                .hasMessageContaining("does not tell how many");
    }

    @Test
    void weightsAreApplied() {
        Model coin = Model.of(m -> m.observe("heads", binomial(10, m.param("p", beta(1, 1))), 9));

        Predictions predictions = coin.predict(Sampling.of(coin)
                .using(Importance.fromPrior())
                .draws(100_000)
                .seed(1)
                .run());

        assertThat(predictions.get("heads").mean()).isCloseTo(10 * 10 / 12.0, within(5 * 1.6 / Math.sqrt(3000)));
    }

    @Test
    void constrainedParametersComeBackAsTheyWereDrawn() {
        Model model = Model.of(m -> {
            Real top = m.param("top", gamma(3, 1));
            m.param("below", uniform(0, top));
            m.params("shares", 3, dirichlet(2));
            m.params("cuts", 2, normal(0, 1).ordered());
            m.params("factor", 3, 3, lkjCholesky(2));
        });
        Chains fit = Sampling.of(model).using(Nuts.defaults()).draws(20).seed(1).run();

        Predictions predictions = model.predict(fit);

        assertThat(fit.names())
                .allSatisfy(
                        name -> assertThat(predictions.values(name)).containsExactly(fit.pooled(name), within(1e-9)));
    }

    @Test
    void mistakesAreNamed() {
        double[] x = {1, 2};
        Model other = Model.of(m -> m.param("tilt", normal(0, 1)));
        Model shorter = Model.of(m -> m.params("z", 2, normal(0, 1)));
        Chains longer = Chains.of(List.of("z[0]", "z[1]", "z[2]"), new double[3][1][5]);
        Model negative = Model.of(m -> m.param("slope", uniform(-1, 0)));
        Model badScale = Model.of(m ->
                m.predict("next", normal(0, m.param("slope", normal(0, 3)).minus(9))));

        assertThatThrownBy(() -> other.predict(SLOPE)).hasMessageContaining("no draws of the parameter \"tilt\"");
        assertThatThrownBy(() -> shorter.predict(longer)).hasMessageContaining("length 2 in this model, but has 3");
        assertThatThrownBy(() -> negative.predict(SLOPE)).hasMessageContaining("\"slope\" must be");
        assertThatThrownBy(() -> badScale.predict(SLOPE).draw("next", 0))
                .hasMessage("\"next\" cannot be simulated at draw 0: the sd of normal must be above 0.0, but is not");
        assertThatThrownBy(
                        () -> Sampling.of(line(x, null)).using(Nuts.defaults()).run())
                .hasMessageContaining("observed \"y\" has no data");
        assertThatThrownBy(() -> line(x, null).loo(SLOPE)).hasMessageContaining("observed \"y\" has no data");
        assertThatThrownBy(() -> Model.of(m -> m.param("a", normal(m.predict("b", normal(0, 1)), 1))))
                .hasMessageContaining("\"a\" depends on a predicted value");
        assertThatThrownBy(() -> Model.of(m -> m.param("a", flat())).priorPredictive(10, 1))
                .hasMessageContaining("prior of \"a\"");
        assertThatThrownBy(() -> other.predict(
                        Sampling.of(other).using(PosteriorMode.defaults()).run()))
                .hasMessageContaining("use Laplace");
        assertThatThrownBy(() -> line(x, x).predict(SLOPE).values("y")).hasMessageContaining("y[0] to y[1]");
        assertThatThrownBy(() -> line(x, x).predict(SLOPE).mean("Y")).hasMessageContaining("did you mean y?");
    }

    @Test
    void aStatisticShowsWhatTheModelMisses() {
        double[] x = new double[50];
        double[] y = new double[50];
        y[7] = 9;

        Predictions replicas = line(x, y).predict(SLOPE).thinnedTo(1000);

        assertThat(replicas.pValue("y", v -> Arrays.stream(v).max().orElseThrow()))
                .isZero();
        assertThat(replicas.pValue("y", v -> v[0])).isCloseTo(0.5, within(0.08));
    }
}
