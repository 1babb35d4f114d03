package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Models from textbooks, fitted with default settings to data that plain Java has simulated. Each truth must lie within
 * 4.5 posterior standard deviations, which over the class fails for about 1 seed in 1000, skew allowed for.
 */
@Tag("slow")
class TextbookModelsTest {
    private final KeyedRandom random = new KeyedRandom(1);

    /** Each entry gives the truth, and the widest posterior that would count as having learnt it. */
    private static Chains recover(Model model, Map<String, double[]> truths) {
        Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
        truths.forEach((name, truth) -> {
            VariableSummary found = fit.summary().get(name);
            assertThat(found.mean()).as(name).isCloseTo(truth[0], within(4.5 * found.sd()));
            assertThat(found.sd()).as(name).isLessThan(truth[1]);
        });
        assertThat(fit.summary().converged()).as(fit.summary().verdict()).isTrue();
        return fit;
    }

    private static double[] is(double truth, double widest) {
        return new double[] {truth, widest};
    }

    private double[] normals(int count) {
        double[] values = new double[count];
        Variates.normals(random, values);
        return values;
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    @Test
    void correlatedVaryingSlopes() {
        int groups = 60;
        int[] group = IntStream.range(0, 600).map(i -> i % groups).toArray();
        double[] x = normals(group.length);
        double[] u = normals(groups);
        double[] v = normals(groups);
        double[] y = normals(group.length);
        Arrays.setAll(y, i -> 3 + u[group[i]] + (-1 + 0.5 * (-0.6 * u[group[i]] + 0.8 * v[group[i]])) * x[i] + y[i]);

        Model model = Model.of(m -> {
            Vec mean = m.params("mean", 2, normal(0, 5));
            Vec sd = m.params("sd", 2, exponential(1));
            Mat factor = m.params("factor", 2, 2, lkjCholesky(2));
            m.record("correlation", factor.timesOwnTranspose());
            Mat z = m.params("z", groups, 2, normal(0, 1));
            Mat effects = z.matmul(factor.scaleRows(sd).transpose()).plus(mean.asRows(groups));
            Vec line =
                    effects.column(0).at(group).plus(effects.column(1).at(group).times(Vec.of(x)));
            m.observe("y", normal(line, m.param("noise", exponential(1))), y);
        });

        Chains fit = recover(
                model,
                Map.of(
                        "mean[0]",
                        is(3, 0.2),
                        "mean[1]",
                        is(-1, 0.15),
                        "sd[0]",
                        is(1, 0.2),
                        "sd[1]",
                        is(0.5, 0.1),
                        "correlation[0,1]",
                        is(-0.6, 0.2),
                        "noise",
                        is(1, 0.05)));
        assertThat(model.loo(fit).effectiveParameters()).isBetween(60.0, 121.0);
    }

    @Test
    void ordinalRegression() {
        double[][] x = IntStream.range(0, 1000).mapToObj(i -> normals(2)).toArray(double[][]::new);
        int[] rating = Arrays.stream(x)
                .mapToDouble(row -> row[0] - 0.5 * row[1] + Math.log(1 / random.nextDouble() - 1))
                .mapToInt(latent -> latent < -1.5 ? 0 : latent < 0 ? 1 : latent < 2 ? 2 : 3)
                .toArray();

        Model model = Model.of(m -> {
            Vec beta = m.params("beta", 2, normal(0, 2));
            Vec cuts = m.params("cuts", 3, normal(0, 3).ordered());
            m.observe("rating", orderedLogistic(Mat.of(x).times(beta), cuts), rating);
        });

        Chains fit = recover(
                model,
                Map.of(
                        "beta[0]",
                        is(1, 0.1),
                        "beta[1]",
                        is(-0.5, 0.1),
                        "cuts[0]",
                        is(-1.5, 0.15),
                        "cuts[2]",
                        is(2, 0.15)));
        assertThat(model.predict(fit).pValue("rating", r -> Arrays.stream(r).sum()))
                .isBetween(0.2, 0.8);
    }

    @Test
    void zeroInflatedCounts() {
        double[] x = normals(1000);
        int[] caught = Arrays.stream(x)
                .mapToInt(at -> chance(1 / (1 + Math.exp(1 - at)))
                        ? 0
                        : PoissonSampler.of(random, Math.exp(1 + 0.5 * at)).sample())
                .toArray();

        Model model = Model.of(m -> {
            Mat design = Mat.ofColumns(Vec.filled(x.length, 1), Vec.of(x));
            Vec idle = design.times(m.params("gamma", 2, normal(0, 2))).logistic();
            m.observe(
                    "caught",
                    poissonLog(design.times(m.params("beta", 2, normal(0, 2)))).zeroInflated(idle),
                    caught);
        });

        Chains fit = recover(
                model,
                Map.of(
                        "beta[0]",
                        is(1, 0.05),
                        "beta[1]",
                        is(0.5, 0.05),
                        "gamma[0]",
                        is(-1, 0.2),
                        "gamma[1]",
                        is(1, 0.2)));
        assertThat(model.predict(fit)
                        .pValue(
                                "caught",
                                c -> Arrays.stream(c).filter(n -> n == 0).count()))
                .isBetween(0.1, 0.9);
    }

    @Test
    void stochasticVolatility() {
        double[] returns = new double[500];
        double state = 0.4 / Math.sqrt(1 - 0.81) * Variates.normal(random);
        for (int t = 0; t < returns.length; t++) {
            returns[t] = Math.exp((-1 + state) / 2) * Variates.normal(random);
            state = 0.9 * state + 0.4 * Variates.normal(random);
        }

        Model model = Model.of(m -> {
            Real mu = m.param("mu", normal(0, 2));
            Real phi = m.param("phi", beta(10, 2));
            Real sigma = m.param("sigma", halfNormal(1));
            Vec shocks = m.params("z", returns.length, normal(0, 1)).times(sigma);
            Real first = shocks.get(0).div(phi.square().oneMinus().sqrt());
            Vec h = Recurrence.scan(
                    first,
                    shocks.slice(1, returns.length),
                    (s, shock) -> s.times(phi).plus(shock));
            m.observe("returns", normal(0, h.plus(mu).div(2).exp()), returns);
        });

        recover(model, Map.of("mu", is(-1, 0.5), "phi", is(0.9, 0.1), "sigma", is(0.4, 0.15)));
    }

    /** Cormack, Jolly and Seber's model, in loops over the animals as it is usually written. */
    @Test
    void captureAndRecapture() {
        int occasions = 7;
        boolean[][] seen = new boolean[600][occasions];
        for (int i = 0; i < seen.length; i++) {
            seen[i][i % 4] = true;
            for (int t = i % 4 + 1; t < occasions && chance(0.75); t++) {
                seen[i][t] = chance(0.4);
            }
        }

        Model model = Model.of(m -> {
            Real survival = m.param("survival", uniform(0, 1));
            Real capture = m.param("capture", uniform(0, 1));
            Real[] neverAgain = new Real[occasions];
            neverAgain[occasions - 1] = Real.of(1);
            for (int t = occasions - 2; t >= 0; t--) {
                Real missed = survival.times(capture.oneMinus());
                neverAgain[t] = survival.oneMinus().plus(missed.times(neverAgain[t + 1]));
            }
            for (boolean[] history : seen) {
                int[] times =
                        IntStream.range(0, occasions).filter(t -> history[t]).toArray();
                int last = times[times.length - 1];
                for (int t = times[0] + 1; t <= last; t++) {
                    m.observe(bernoulli(survival), 1);
                    m.observe(bernoulli(capture), history[t] ? 1 : 0);
                }
                m.factor(neverAgain[last].log());
            }
        });

        recover(model, Map.of("survival", is(0.75, 0.04), "capture", is(0.4, 0.04)));
    }

    @Test
    void changePoint() {
        int years = 110;
        int[] accidents = IntStream.range(0, years)
                .map(t -> PoissonSampler.of(random, t < 40 ? 3 : 1).sample())
                .toArray();

        Model model = Model.of(m -> {
            Vec before = poisson(m.param("early", exponential(0.5))).logDensities(Vec.of(accidents));
            Vec after = poisson(m.param("late", exponential(0.5))).logDensities(Vec.of(accidents));
            Vec byLastEarlyYear = before.minus(after).cumulativeSum().plus(after.sum());
            m.factor("accidents", byLastEarlyYear.logSumExp().minus(Math.log(years)));
            m.record("changed", byLastEarlyYear.softmax().slice(30, 50).sum());
        });

        Chains fit = recover(model, Map.of("early", is(3, 0.4), "late", is(1, 0.2)));
        assertThat(fit.summary().get("changed").mean()).isGreaterThan(0.9);
    }
}
