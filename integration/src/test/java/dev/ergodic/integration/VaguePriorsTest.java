package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.beta;
import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.gamma;
import static dev.ergodic.model.Distributions.inverseGamma;
import static dev.ergodic.model.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.ParallelTempering;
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
}
