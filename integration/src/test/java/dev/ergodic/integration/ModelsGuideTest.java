package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The samples of docs/models.md. Each bound is five standard errors or more: a false alarm in under 1e-5 of seeds. */
class ModelsGuideTest {
    private final KeyedRandom random = new KeyedRandom(3);

    @Test
    void aLineIsRecovered() {
        double[] x = IntStream.range(0, 200).mapToDouble(i -> i / 50.0).toArray();
        double[] y = Arrays.stream(x)
                .map(at -> 1 + 2 * at + 0.5 * Variates.normal(random))
                .toArray();

        Model line = Model.of(m -> {
            Real intercept = m.param("intercept", normal(0, 10));
            Real slope = m.param("slope", normal(0, 10));
            Real noise = m.param("noise", halfNormal(5));
            m.observe("y", normal(Vec.of(x).times(slope).plus(intercept), noise), y);
        });
        Chains fit = Sampling.of(line).using(Nuts.defaults()).seed(1).run();
        Summary summary = fit.summary();
        double slope = summary.get("slope").mean();

        assertThat(slope).isCloseTo(2, within(0.16));
    }

    @Test
    void aGroupedRegressionIsRecovered() {
        int groupCount = 6;
        int[] group = IntStream.range(0, 300).map(i -> i % groupCount).toArray();
        double[][] predictors = new double[group.length][2];
        int[] bought = new int[group.length];
        for (int i = 0; i < group.length; i++) {
            Variates.normals(random, predictors[i]);
            double logOdds = 0.3 * group[i] - 0.75 + 1.5 * predictors[i][0];
            bought[i] = random.nextDouble() < 1 / (1 + Math.exp(-logOdds)) ? 1 : 0;
        }

        Model grouped = Model.of(m -> {
            Vec beta = m.params("beta", 2, normal(0, 2));
            Real mu = m.param("mu", normal(0, 2));
            Real tau = m.param("tau", halfNormal(1));
            Vec z = m.params("z", groupCount, normal(0, 1));
            Vec alpha = m.record("alpha", z.times(tau).plus(mu));
            m.observe("bought", bernoulliLogit(Mat.of(predictors).times(beta).plus(alpha.at(group))), bought);
        });

        Chains fit =
                Sampling.of(grouped).using(Nuts.defaults()).draws(250).seed(1).run();
        assertThat(fit.summary().get("beta[0]").mean()).isCloseTo(1.5, within(1.1));
    }

    @Test
    void aLoopOverCensoredDataGivesTheConjugatePosterior() {
        double[] waits = {0.5, 3, 1.5, 3, 1};
        double limit = 3;

        Model waiting = Model.of(m -> {
            Real rate = m.param("rate", gamma(2, 1));
            for (int i = 0; i < waits.length; i++) {
                if (waits[i] < limit) {
                    m.observe(exponential(rate), waits[i]);
                } else {
                    m.factor(exponential(rate).logSurvival(Real.of(limit)));
                }
            }
        });

        VariableSummary rate = Sampling.of(waiting)
                .using(Nuts.defaults())
                .seed(1)
                .run()
                .summary()
                .get("rate");
        assertThat(rate.mean()).isCloseTo((2.0 + 3) / (1 + 9), within(5 * rate.mcseMean()));
    }
}
