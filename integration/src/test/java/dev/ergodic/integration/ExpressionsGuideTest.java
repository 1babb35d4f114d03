package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.halfNormal;
import static dev.ergodic.model.Distributions.logNormal;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.poissonLog;
import static dev.ergodic.model.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Sampling;
import dev.ergodic.model.Covariances;
import dev.ergodic.model.HiddenMarkov;
import dev.ergodic.model.JavaFunctions;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Ode;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.samplers.langevin.Sgld;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The examples of docs/expressions.md. Each fits data with little noise, so the truth must be found closely. */
class ExpressionsGuideTest {
    private static final double[] TIMES = {1, 2, 3, 4, 5, 6, 7, 8};
    private static final double[] DECAY =
            Arrays.stream(TIMES).map(t -> 10 * Math.exp(-0.3 * t)).toArray();

    private static double mean(Model model, String name) {
        return Sampling.of(model)
                .using(Nuts.defaults())
                .chains(1)
                .draws(300)
                .seed(1)
                .run()
                .summary()
                .get(name)
                .mean();
    }

    private static Model gaussianProcess(double[] x, int[] counts) {
        return Model.of(m -> {
            Real sd = m.param("sd", halfNormal(2));
            Real length = m.param("length", logNormal(1, 0.5));
            Mat covariance = Covariances.matern32(Covariances.distances(x), sd, length);
            Mat factor = covariance.plusDiagonal(1e-9).cholesky();
            Vec f = m.record("f", factor.times(m.params("z", x.length, normal(0, 1))));
            m.observe("counts", poissonLog(f), counts);
        });
    }

    private static Model smoothing(double[] y) {
        return Model.of(m -> {
            Real weight = m.param("weight", uniform(0, 1));
            Vec past = Vec.of(y).slice(0, y.length - 1);
            Vec forecast = Recurrence.scan(Real.of(0), past, (s, x) -> s.plus(weight.times(x.minus(s))));
            m.observe("y", normal(forecast, 1), y);
        });
    }

    private static Model switching(double[] y) {
        return Model.of(m -> {
            Vec mu = m.params("mu", 2, normal(0, 10).ordered());
            Mat moves = Mat.ofRows(m.params("from0", 2, dirichlet(1)), m.params("from1", 2, dirichlet(1)));
            HiddenMarkov chain = HiddenMarkov.of(Vec.of(0.5, 0.5), moves);
            m.factor("y", chain.logLikelihood(k -> normal(mu.get(k), 1).logDensity(Vec.of(y))));
        });
    }

    private static Model elimination(double[] times, double[] measured) {
        return Model.of(m -> {
            Real rate = m.param("rate", uniform(0, 2));
            Mat amount = Ode.of((t, y) -> y.times(rate.negate())).solve(Vec.of(10.0), 0, times);
            m.observe("measured", normal(amount.column(0), 0.1), measured);
        });
    }

    private static Model ownCode() {
        return Model.of(m -> {
            Vec x = m.params("x", 2, normal(0, 1));
            Real bowl = JavaFunctions.scalar("bowl", x, (v, gradient) -> {
                gradient[0] = 2 * (v[0] - 1);
                return (v[0] - 1) * (v[0] - 1);
            });
            m.factor(bowl.times(-50));
        });
    }

    @Test
    void theExamplesFindTheTruth() {
        // Each bound is at least two posterior standard deviations, and so dozens of Monte Carlo errors.
        assertThat(mean(gaussianProcess(new double[] {0, 2, 5}, new int[] {20, 55, 7}), "f[1]"))
                .isCloseTo(4, within(0.3));
        assertThat(mean(smoothing(new double[] {100, 40, 40, 40}), "weight")).isCloseTo(0.4, within(0.03));
        double[] blocks = IntStream.range(0, 100)
                .mapToDouble(t -> t / 10 % 2 == 0 ? -3 : 3)
                .toArray();
        assertThat(mean(switching(blocks), "mu[1]")).isCloseTo(3, within(0.3));
        assertThat(mean(elimination(TIMES, DECAY), "rate")).isCloseTo(0.3, within(0.01));
        assertThat(mean(ownCode(), "x[0]")).isCloseTo(100.0 / 101, within(0.2));
    }

    @Test
    void samplersThatNeedHessiansRefuseBeforeTheyStart() {
        assertThatThrownBy(() -> Sampling.of(elimination(TIMES, DECAY))
                        .using(RiemannianHmc.defaults())
                        .run())
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("second derivatives, but the model uses the solution of an ODE");
        assertThatThrownBy(() ->
                        Sampling.of(ownCode()).using(RiemannianHmc.defaults()).run())
                .isInstanceOf(UnsupportedOperationException.class)
                .hasMessageContaining("uses bowl");
    }

    @Test
    void samplersThatNeedMinibatchesRefuseBeforeTheyStart() {
        Map.of(
                        "a scan",
                        smoothing(DECAY),
                        "a hidden Markov model",
                        switching(DECAY),
                        "an ODE",
                        elimination(TIMES, DECAY))
                .forEach((name, model) -> assertThatThrownBy(
                                () -> Sampling.of(model).using(Sgld.defaults()).run())
                        .isInstanceOf(UnsupportedOperationException.class)
                        .hasMessageContaining("minibatches")
                        .hasMessageContaining(name));
    }
}
