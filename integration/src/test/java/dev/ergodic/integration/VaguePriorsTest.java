package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.beta;
import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.gamma;
import static dev.ergodic.model.Distributions.inverseGamma;
import static dev.ergodic.model.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.model.Real;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.TemperedChains;
import java.util.stream.Stream;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Priors so vague that many of their draws round onto an edge. Each bound is 5 errors: a false alarm in 10⁶. */
class VaguePriorsTest {
    private static final double TINY = 0.001;

    static Stream<Distribution> priors() {
        return Stream.of(gamma(TINY, 1), inverseGamma(TINY, 1), beta(0.01, 0.02), dirichlet(TINY));
    }

    /** Under any law that vanishes at infinity, the mean of x·∂log p is −1 for each coordinate. */
    @ParameterizedTest
    @MethodSource("priors")
    void referenceDrawsFollowThePriorThatKernelsMoveIn(Distribution prior) {
        ModelEvaluator model = Model.of(m -> m.params("p", 3, prior)).evaluator();
        KeyedRandom random = new KeyedRandom(1);
        double[] x = new double[model.dimension()];
        double[] gradient = new double[x.length];
        int draws = 10_000;
        double sum = 0;
        double squares = 0;
        for (int draw = 0; draw < draws; draw++) {
            model.drawReference(random, x);
            model.at(0).logDensityAndGradient(x, gradient);
            double excess = x[0] * gradient[0] + 1;
            sum += excess;
            squares += excess * excess;
        }
        assertThat(sum).isCloseTo(0, within(5 * Math.sqrt(squares)));
    }

    @Test
    void theEvidenceIsRightUnderAVagueGammaPrecision() {
        double[] y = {0.5, -1.2, 0.3, 2.0};
        double halfSquares = 5.78 / 2;
        Model model = Model.of(m -> m.observe(
                "y", normal(0, m.param("tau", gamma(TINY, TINY)).sqrt().reciprocal()), y));
        double truth = TINY * Math.log(TINY)
                - LogGamma.value(TINY)
                + LogGamma.value(TINY + 2)
                - (TINY + 2) * Math.log(TINY + halfSquares)
                - 2 * Math.log(2 * Math.PI);
        TemperedChains fit = Sampling.of(model)
                .using(ParallelTempering.of(Slice.defaults()))
                .seed(1)
                .run();
        assertThat(fit.logEvidence()).isCloseTo(truth, within(5 * fit.logEvidenceError()));
    }

    /** Some prior draws have effects near 10¹⁵³ and an infinite noise, where the likelihood comes to ∞/∞. */
    @Test
    void anOverflowFarOutInThePriorDoesNotFailTheVerdict() {
        double[] y = {3.5, -4.2, 0.3, 6.0, -2.1, 1.4, 3.1, -3.2, 0.9, 5.0, -1.1, 2.4};
        int[] group = {0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5};
        Model model = Model.of(m -> {
            Real tau = m.param("between", gamma(TINY, TINY)).sqrt().reciprocal();
            Real sigma = m.param("within", gamma(TINY, TINY)).sqrt().reciprocal();
            m.observe("y", normal(m.params("theta", 6, normal(0, tau)).at(group), sigma), y);
        });
        // Given the precisions, the sum and the difference of a group's two values are independent and normal.
        double evidence = 0;
        for (double u = -25; u < 12; u += 0.1) {
            for (double w = -25; w < 12; w += 0.1) {
                double ofDifference = 2 * Math.exp(-w);
                double ofSum = ofDifference + 4 * Math.exp(-u);
                double log = TINY * (2 * Math.log(TINY) + u + w - Math.exp(u) - Math.exp(w)) - 2 * LogGamma.value(TINY);
                for (int j = 0; j < 6; j++) {
                    log -= (Math.pow(y[j] + y[j + 6], 2) / ofSum + Math.pow(y[j] - y[j + 6], 2) / ofDifference) / 2;
                    log -= Math.log(Math.PI * Math.sqrt(ofSum * ofDifference));
                }
                evidence += 0.01 * Math.exp(log);
            }
        }
        WeightedDraws fit =
                Sampling.of(model).using(Smc.defaults()).draws(2000).seed(1).run();
        assertThat(fit.summary().problems()).noneMatch(Problem::isFailure);
        assertThat(fit.logEvidence()).isCloseTo(Math.log(evidence), within(5 * fit.logEvidenceError()));
    }

    /** The first stages are funnels in which NUTS reaches its limit on depth at most steps. */
    @Test
    void smcCrossesTheFunnelsOfACentredHierarchyAndResumesWithinThem() {
        double[] y = {3.5, -4.2, 0.3, 6.0, -2.1, 1.4};
        double shape = 0.01;
        Model model = Model.of(m -> {
            Real tau = m.param("precision", gamma(shape, shape)).sqrt().reciprocal();
            m.observe("y", normal(m.params("theta", y.length, normal(0, tau)), 1), y);
        });
        // Given the precision, each y is normal with variance 1 + 1/precision. That leaves a sum over its logarithm.
        double evidence = 0;
        for (double u = -30; u < 15; u += 0.01) {
            double variance = 1 + Math.exp(-u);
            double logPrior = shape * (Math.log(shape) + u - Math.exp(u)) - LogGamma.value(shape);
            double logLikelihood = -(Vectors.dot(y, y) / variance + y.length * Math.log(2 * Math.PI * variance)) / 2;
            evidence += 0.01 * Math.exp(logPrior + logLikelihood);
        }
        WeightedDraws fit = Sampling.of(model).using(Smc.defaults()).seed(1).run();
        assertThat(fit.logEvidence()).isCloseTo(Math.log(evidence), within(5 * fit.logEvidenceError()));
        assertThat(fit.summary().problems()).noneMatch(Problem::isFailure);
        // One stage of trajectories at the limit would take 7.8 million.
        assertThat(fit.gradientEvaluations() + fit.densityEvaluations()).isLessThan(4_000_000);

        // An observer makes the pieces of work as small as they can be, so that the stages are cut.
        WeightedDraws resumed = Sampling.of(model)
                .using(new Interrupted<>(Smc.defaults()))
                .observer(new RunObserver() {})
                .draws(800)
                .seed(1)
                .run();
        assertThat(resumed.values("precision"))
                .isEqualTo(Sampling.of(model)
                        .using(Smc.defaults())
                        .draws(800)
                        .seed(1)
                        .run()
                        .values("precision"));
    }
}
