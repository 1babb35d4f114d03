package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Summary;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.samplers.langevin.Fuse;
import dev.ergodic.samplers.particles.Svgd;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParticlesTest {
    private static Particles run(Svgd method, KnownTarget<ThirdOrderLogDensity> target, int particles, long seed) {
        return Sampling.of(target)
                .using(method.iterations(500))
                .draws(particles)
                .seed(seed)
                .run();
    }

    private static double meanVariance(Result result) {
        return result.summary().variables().stream()
                .mapToDouble(x -> x.sd() * x.sd())
                .average()
                .orElseThrow();
    }

    /** The variances at which 100 particles come to rest on N(0, I) in the Sampling Gallery's own runs. */
    static Stream<Arguments> restingVariances() {
        return Stream.of(
                Arguments.of("SVGD", Svgd.defaults(), 0.93),
                Arguments.of("Coin SVGD", Svgd.coin(), 0.93),
                Arguments.of("GFSD", Svgd.gfsd(), 0.73),
                Arguments.of("blob", Svgd.blob(), 0.94),
                Arguments.of("GFSF", Svgd.gfsf(), 0.93));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("restingVariances")
    void comesToRestAtItsKnownVarianceAndImprovesWithMoreParticles(String name, Svgd method, double variance) {
        Particles hundred = run(method, Targets.standard(), 100, 1);
        // The resting state hardly depends on the seed. The margin is the two-digit figure and n against n − 1.
        assertThat(meanVariance(hundred)).isCloseTo(variance, within(0.025));
        assertThat(hundred.steinDiscrepancy())
                .isLessThan(run(method, Targets.standard(), 15, 1).steinDiscrepancy());
        assertThat(hundred.summary().approximate()).isTrue();
        assertThat(hundred.summary().get("x[0]").essBulk()).isNaN();
    }

    @Test
    void sposHasItsKnownVarianceOnAverage() {
        int runs = 12;
        double variance = 0;
        double ofMany = 0;
        double ofFew = 0;
        for (int seed = 0; seed < runs; seed++) {
            Particles cloud = run(Svgd.spos(), Targets.standard(), 100, seed);
            variance += meanVariance(cloud) / runs;
            ofMany += cloud.steinDiscrepancy();
            ofFew += run(Svgd.spos(), Targets.standard(), 8, seed).steinDiscrepancy();
        }
        // A run is no noisier than 100 exact draws, whose figure has sd 0.1. Four of those: a false alarm in 6e-5.
        assertThat(variance).isCloseTo(0.95, within(4 * 0.1 / Math.sqrt(runs)));
        assertThat(ofMany).isLessThan(ofFew);
    }

    @Test
    void naturalUnitsAndACommonStartDoNoHarm() {
        KnownTarget<ThirdOrderLogDensity> target =
                Targets.correlatedGaussian(new double[] {1e5, 3}, new double[] {1e3, 1e-4}, 0.9);
        Summary summary = Sampling.of(target)
                .using(Svgd.defaults())
                .draws(100)
                .startAt(0, 0)
                .seed(1)
                .run()
                .summary();
        assertThat(summary.converged()).isTrue();
        assertThat(summary.get("x[0]").mean()).isCloseTo(1e5, within(10.0));
        assertThat(summary.get("x[1]").sd()).isCloseTo(Math.sqrt(0.93) * 1e-4, withinPercentage(2));
    }

    @Test
    void collapseInManyDimensionsIsNotCalledConverged() {
        Summary summary = run(Svgd.defaults(), Targets.gaussian(30), 50, 1).summary();
        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).contains("collapsed");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void fuseFindsItsOwnStep(int particles) {
        Chains fit = Sampling.of(Targets.standard())
                .using(Fuse.defaults().unitMetric().particles(particles))
                .startAt(3, -3)
                .draws(2000)
                .seed(1)
                .run();
        double[] steps = fit.statistic(Statistic.STEP_SIZE).orElseThrow()[0];
        assertThat(steps[1999]).isLessThan(steps[0]).isLessThan(0.03);
        assertThat(fit.summary().approximate()).isTrue();
        // Five Monte Carlo errors, on top of the bias of ULA at the largest step.
        VariableSummary x = fit.summary().get("x[0]");
        assertThat(x.sd()).isCloseTo(1, within(5 * x.mcseSd() + steps[0] / 4));
    }
}
