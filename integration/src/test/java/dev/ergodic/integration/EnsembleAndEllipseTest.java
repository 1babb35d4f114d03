package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.Walkers;
import dev.ergodic.diagnostics.Rhat;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Comparisons are at 5 standard errors: a false-alarm rate of about 1e-6 each. */
class EnsembleAndEllipseTest {
    static Stream<Named<Sampler<LogDensity, ?>>> methods() {
        return Stream.of(
                Named.of("Ensemble", Ensemble.defaults()),
                Named.of("stretch", Ensemble.stretch()),
                Named.of("differential evolution", Ensemble.differentialEvolution()),
                Named.of("EllipticalSlice", EllipticalSlice.defaults()));
    }

    @ParameterizedTest
    @MethodSource("methods")
    void naturalUnitsNeedNoRescaling(Sampler<LogDensity, ?> method) {
        double[] means = {1, 1000, -3e6};
        double[] sds = {1e-6, 1, 1e6};
        Result result =
                Sampling.of(Reference.normal(means, sds)).using(method).seed(1).run();
        for (int i = 0; i < means.length; i++) {
            VariableSummary variable = result.summary().variables().get(i);
            Truth.assertMean(result, variable.name(), means[i]);
            assertThat(variable.sd()).isCloseTo(sds[i], within(5 * variable.mcseSd()));
        }
    }

    @ParameterizedTest
    @MethodSource("methods")
    void takesAModelAndOneStartForAll(Sampler<LogDensity, ?> method) {
        Conjugate conjugate = new Conjugate(3);
        Result result = Sampling.of(conjugate.model())
                .using(method)
                .startAt(0, 0, 40)
                .seed(1)
                .run();
        Truth.assertMean(result, "theta[0]", conjugate.meanOfFirst());
    }

    @ParameterizedTest
    @MethodSource("methods")
    void anImproperTargetEndsAndIsNotConverged(Sampler<LogDensity, ?> method) {
        LogDensity improper = LogDensity.of(1, x -> -Math.log1p(Math.exp(x[0])));
        assertThat(Sampling.of(improper)
                        .using(method)
                        .draws(200)
                        .seed(1)
                        .run()
                        .summary()
                        .converged())
                .isFalse();
    }

    @Test
    void coupledWalkersDoNotCountAsChains() {
        Walkers walkers = Sampling.of(Targets.gaussian(3))
                .using(Ensemble.defaults().walkers(16))
                .chains(2)
                .seed(1)
                .run();
        double[][][] values = walkers.values("x[0]");
        assertThat(values.length).isEqualTo(2);
        assertThat(values[0]).hasDimensions(16, 1000);
        double[][] ensembles = new double[2][16_000];
        for (int e = 0; e < 2; e++) {
            double[][] own = values[e];
            Arrays.setAll(ensembles[e], i -> own[i % 16][i / 16]);
        }
        assertThat(walkers.summary().get("x[0]").rhat()).isEqualTo(Rhat.of(ensembles));
        assertThat(walkers.summary().verdict()).contains("2 ensembles of 16 walkers");
    }

    /** 120 standardised errors, whose mean square is 1 if they are right and would be about 10 if draws were counted. */
    @Test
    void theErrorOfWalkersIsCalibrated() {
        Plan<Walkers> plan = Sampling.of(Targets.gaussian(3))
                .using(Ensemble.defaults().walkers(8))
                .chains(2)
                .warmup(200);
        double meanSquare = LongStream.range(0, 40)
                .mapToObj(seed -> plan.seed(seed).run().summary().variables())
                .flatMap(List::stream)
                .mapToDouble(variable -> Math.pow(variable.mean() / variable.mcseMean(), 2))
                .average()
                .orElseThrow();
        assertThat(meanSquare).isBetween(0.5, 1.7);
    }

    @Test
    void aShortRunOfManyWalkersIsNotConverged() {
        Walkers walkers = Sampling.of(Targets.gaussian(3))
                .using(Ensemble.stretch().walkers(300))
                .warmup(100)
                .draws(30)
                .seed(1)
                .run();
        assertThat(walkers.summary().verdict()).contains("NOT CONVERGED", "autocorrelation times");
    }

    @Test
    void tooFewWalkersAreRefused() {
        assertThatThrownBy(Sampling.of(Targets.gaussian(10))
                        .using(Ensemble.defaults().walkers(19))::run)
                .hasMessageContaining("at least 20 walkers");
    }
}
