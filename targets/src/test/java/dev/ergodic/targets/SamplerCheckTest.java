package dev.ergodic.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.targets.CheckReport.Part;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerCheckTest {
    private enum Fault {
        NONE,
        NO_HASTINGS_TERM,
        NO_REJECTED_STATES,
        SCALE_ERROR,
        STALE_DENSITY,
        NEVER_MOVES,
        OWN_GENERATOR,
        ALLOCATES
    }

    /** Metropolis–Hastings with a proposal that shrinks slightly towards the origin, and one fault. */
    private static final class Walk implements MarkovSampler<LogDensity> {
        private static final double SHRINK = 0.9;

        private final Fault fault;
        private final KeyedRandom ownRandom = new KeyedRandom(1);
        private volatile double[] garbage;

        Walk(Fault fault) {
            this.fault = fault;
        }

        @Override
        public Warmup warmup() {
            return Warmup.gradientFree().unitMetric().fixedStepSize(1);
        }

        @Override
        public Kernel kernel(LogDensity density, Tuning tuning) {
            double[] y = new double[density.dimension()];
            double[] scaled = new double[y.length];
            double sd = 2.4 / Math.sqrt(y.length);
            ToDoubleFunction<double[]> seen = x -> {
                for (int i = 0; i < x.length; i++) {
                    scaled[i] = fault == Fault.SCALE_ERROR ? x[i] / 1.02 : x[i];
                }
                return density.logDensity(scaled);
            };
            return (point, given, stats) -> {
                UniformRandomProvider random = fault == Fault.OWN_GENERATOR ? ownRandom : given;
                if (fault == Fault.ALLOCATES) {
                    garbage = y.clone();
                }
                double[] x = point.position();
                boolean accepted;
                do {
                    double hastings = 0;
                    for (int i = 0; i < y.length; i++) {
                        double forward = Variates.normal(random);
                        y[i] = SHRINK * x[i] + sd * forward;
                        double back = (x[i] - SHRINK * y[i]) / sd;
                        hastings += fault == Fault.NO_HASTINGS_TERM ? 0 : (forward * forward - back * back) / 2;
                    }
                    accepted = stats.accept(seen.applyAsDouble(y) - seen.applyAsDouble(x) + hastings, random);
                } while (!accepted && fault == Fault.NO_REJECTED_STATES);
                if (accepted && fault != Fault.NEVER_MOVES) {
                    point.moveTo(y, fault == Fault.STALE_DENSITY ? density.logDensity(x) : Double.NaN);
                }
            };
        }
    }

    private static SamplerCheck check(Fault fault, int dimension) {
        return SamplerCheck.of(new Walk(fault), Targets.gaussian(dimension));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 20})
    void passesACorrectKernel(int dimension) {
        CheckReport report = check(Fault.NONE, dimension).run();
        report.assertPassed();
        assertThat(report.findings()).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 20})
    void catchesADroppedHastingsTerm(int dimension) {
        assertThat(check(Fault.NO_HASTINGS_TERM, dimension).run().failures()).contains(Part.INVARIANCE, Part.LONG_RUN);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 20})
    void catchesRejectedStatesLeftOut(int dimension) {
        assertThat(check(Fault.NO_REJECTED_STATES, dimension)
                        .steps(400_000)
                        .run()
                        .failures())
                .contains(Part.INVARIANCE);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 20})
    void catchesATwoPerCentScaleError(int dimension) {
        CheckReport report = check(Fault.SCALE_ERROR, dimension).run();
        assertThat(report.failures()).containsExactly(Part.INVARIANCE, Part.LONG_RUN);
        assertThatThrownBy(report::assertPassed)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("standard errors");
    }

    @Test
    void catchesFaultsThatLeaveTheLawAlone() {
        assertThat(check(Fault.STALE_DENSITY, 2).steps(20_000).run().failures()).containsExactly(Part.INVARIANCE);
        assertThat(check(Fault.NEVER_MOVES, 2).steps(20_000).run().failures()).containsExactly(Part.LONG_RUN);
        assertThat(check(Fault.OWN_GENERATOR, 2).steps(20_000).run().failures()).contains(Part.THREADS);
        assertThat(check(Fault.ALLOCATES, 2).steps(20_000).run().failures()).containsExactly(Part.ALLOCATION);
    }

    @Test
    void checksAWholePlan() {
        for (Fault fault : List.of(Fault.NONE, Fault.NO_REJECTED_STATES)) {
            CheckReport report = SamplerCheck.ofPlan(
                            target -> Sampling.of(target).using(new Walk(fault)), Targets.standard())
                    .run();
            assertThat(report.failures()).isEqualTo(fault == Fault.NONE ? List.of() : List.of(Part.LONG_RUN));
        }
    }

    /** At a stated rate of 0.05, more than 50 alarms in 500 checks has probability below 1e-5. */
    @Test
    @Tag("slow")
    void falseAlarmsAreNoMoreCommonThanStated() {
        SamplerCheck check = SamplerCheck.of(new Walk(Fault.NONE), Targets.skewed(2))
                .steps(30_000)
                .falseAlarmRate(0.05);
        long alarms = IntStream.range(0, 500)
                .filter(seed -> !check.seed(seed).run().passed())
                .count();
        assertThat(alarms).isBetween(1L, 50L);
    }
}
