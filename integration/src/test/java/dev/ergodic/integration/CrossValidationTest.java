package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.PointwiseLogLikelihood;
import dev.ergodic.diagnostics.Waic;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CrossValidationTest {
    private static final double[] SLOPES = {0.5, -1, 0.25};
    private static final Chains THREE_DRAWS = Chains.of(List.of("b"), new double[][][] {{SLOPES}});

    private static double logNormalDensity(double x, double mean, double variance) {
        return -(x - mean) * (x - mean) / variance / 2 - Math.log(2 * Math.PI * variance) / 2;
    }

    private static Model mean(double... y) {
        return Model.of(m -> m.observe("y", normal(m.param("mu", flat()), 1), y));
    }

    /** A term's Monte Carlo error is about |z|/√(30·ESS), so each bound is over five of them. */
    @Test
    void looMatchesLeavingEachObservationOutExactly() {
        double[] y = new double[30];
        Variates.normals(new KeyedRandom(1), y);
        Chains fit =
                Sampling.of(mean(y)).using(Nuts.defaults()).draws(5000).seed(1).run();

        Loo loo = mean(y).loo(fit);

        double total = Arrays.stream(y).sum();
        double ess = fit.summary().get("mu").essBulk();
        for (int i = 0; i < y.length; i++) {
            double rest = (total - y[i]) / 29;
            assertThat(loo.pointwise()[i])
                    .isCloseTo(
                            logNormalDensity(y[i], rest, 1 + 1.0 / 29),
                            within(6 * (0.3 + Math.abs(y[i] - rest)) / Math.sqrt(29 * ess)));
        }
        assertThat(loo.reliable()).isTrue();
        assertThat(mean(y).waic(fit).pointwise())
                .isEqualTo(Waic.of(mean(y).logLikelihood(fit).toArray()).pointwise());
    }

    @Test
    void anObservationThatSwaysTheFitIsNamed() {
        Model model = Model.of(
                m -> m.observe("y", normal(m.param("mu", flat()), Vec.of(9, 9, 0.01, 9)), new double[] {1, 2, 3, 4}));

        Loo loo = model.loo(Sampling.of(model).using(Nuts.defaults()).seed(1).run());

        assertThat(loo.toString()).contains("NOT RELIABLE", "(y[2])");
    }

    @Test
    void rowsComeInTheOrderOfDeclarationHoweverTheyAreGrouped() {
        Model model = Model.of(m -> {
            Real b = m.param("b", normal(0, 1));
            for (int i = 0; i < 40; i++) {
                if (i % 3 == 0) {
                    m.factor(b.times(i));
                } else {
                    m.observe(normal(b.times(i), 1), 1);
                }
            }
            m.observe("pairs", multiNormal(Vec.filled(2, b), Mat.identity(2)), new double[][] {{0, 1}, {2, 3}});
        });

        double[][] table = model.logLikelihood(THREE_DRAWS).toArray();

        assertThat(table[1]).hasSize(42);
        for (int i = 0; i < 40; i++) {
            assertThat(table[1][i]).isCloseTo(i % 3 == 0 ? -i : logNormalDensity(1, -i, 1), within(1e-9));
        }
        assertThat(table[1][41]).isCloseTo(logNormalDensity(2, -1, 1) + logNormalDensity(3, -1, 1), within(1e-9));
        PointwiseLogLikelihood pairs = model.logLikelihood(THREE_DRAWS, "pairs");
        assertThat(pairs.toArray()[1]).containsExactly(table[1][40], table[1][41]);
        assertThat(pairs.name(1)).isEqualTo("pairs[1]");
        assertThatThrownBy(() -> model.loo(THREE_DRAWS, "pair")).hasMessageContaining("nothing called \"pair\"");
    }

    @Test
    void blocksOfRowsGiveTheWholeTable() {
        int rows = 3001;
        double[] y = IntStream.range(0, rows).mapToDouble(Math::sin).toArray();
        double[][] design =
                Arrays.stream(y).mapToObj(v -> new double[] {v * v, 1}).toArray(double[][]::new);
        int[] group = IntStream.range(0, rows).map(i -> i % 2).toArray();
        Model model = Model.of(m -> {
            Real b = m.param("b", normal(0, 1));
            Vec both = Vec.of(1, 2).times(b);
            m.observe("plain", normal(Mat.of(design).times(both).plus(both.at(group)), 1), y);
            m.observe(
                    "serial",
                    normal(
                            Recurrence.scan(b, Vec.of(y), (s, x) -> s.times(b).plus(x))
                                    .slice(0, rows),
                            1),
                    y);
        });

        double[][] table = model.logLikelihood(THREE_DRAWS).toArray();

        for (int draw = 0; draw < SLOPES.length; draw++) {
            double b = SLOPES[draw];
            double state = b;
            for (int i = 0; i < rows; i++) {
                double mean = b * (y[i] * y[i] + 2 + 1 + group[i]);
                assertThat(table[draw][i]).isCloseTo(logNormalDensity(y[i], mean, 1), within(1e-9));
                assertThat(table[draw][rows + i]).isCloseTo(logNormalDensity(y[i], state, 1), within(1e-9));
                state = state * b + y[i];
            }
        }
    }

    @Test
    void heldOutDataAreScoredByTheirMeanLikelihood() {
        Chains fit = Chains.of(List.of("mu"), new double[][][] {{{0, 2}}});

        assertThat(mean(1).logLikelihood(fit).logPredictiveDensities()[0])
                .isCloseTo(logNormalDensity(1, 0, 1), within(1e-12));
    }
}
