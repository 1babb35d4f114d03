package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.chain.MarkovSampler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The contracts of the runner, seen through a kernel such as a researcher would write. */
class RunnerTest {
    private static final LogDensity NORMAL = LogDensity.of(2, x -> -Vectors.dot(x, x) / 2);
    private static final MarkovSampler<LogDensity> WALK = (density, tuning) -> {
        double[] noise = new double[density.dimension()];
        double[] proposal = new double[density.dimension()];
        return (point, random, stats) -> {
            Variates.normals(random, noise);
            tuning.metric().step(point.position(), tuning.stepSize(), noise, proposal);
            double there = density.logDensity(proposal);
            if (stats.accept(there - point.logDensity(density), random)) {
                point.moveTo(proposal, there);
            }
        };
    };

    private static Plan<Chains> walk(ToDoubleFunction<double[]> logDensity) {
        return Sampling.of(LogDensity.of(1, logDensity)).using(WALK).seed(1);
    }

    @Test
    void aBareKernelIsTunedAndRight() {
        Chains fit =
                walk(x -> -Math.pow((x[0] - 300) / 0.01, 2) / 2).draws(5000).run();
        VariableSummary x = fit.summary().get("x[0]");
        // Five Monte Carlo errors: a false alarm in about one run in a million.
        assertThat(x.mean()).isCloseTo(300, within(5 * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(0.01, within(5 * x.mcseSd()));
        assertThat(fit.acceptanceRate()).isBetween(0.2, 0.4);
    }

    @Test
    void drawsDependOnTheSeedAlone() {
        double[][] alone = Sampling.of(NORMAL).using(WALK).seed(7).run().values("x[1]");
        for (int threads : new int[] {1, 2, 8}) {
            Plan<Chains> plan = Sampling.shared(NORMAL).using(WALK).seed(7).threads(threads);
            assertThat(plan.run().values("x[1]")).isDeepEqualTo(alone);
            assertThat(plan.listener(_ -> Thread.yield()).run().values("x[1]")).isDeepEqualTo(alone);
        }
        assertThat(Sampling.perWorker(() -> NORMAL).using(WALK).seed(7).run().values("x[1]"))
                .isDeepEqualTo(alone);
    }

    @Test
    void neighbouringSeedsShareNoChain() {
        Set<Double> lastDraws = new HashSet<>();
        for (int seed = 1; seed <= 2; seed++) {
            Arrays.stream(Sampling.of(NORMAL).using(WALK).seed(seed).run().values("x[0]"))
                    .forEach(chain -> lastDraws.add(chain[999]));
        }
        assertThat(lastDraws).hasSize(8);
    }

    @Test
    void aDrawnSeedIsRecorded() {
        Plan<Chains> plan = Sampling.of(NORMAL).using(WALK);
        Chains first = plan.run();
        assertThat(plan.run().seed()).isNotEqualTo(first.seed());
        assertThat(plan.seed(first.seed()).run().values("x[0]")).isDeepEqualTo(first.values("x[0]"));
    }

    @Test
    void aPlainDensityStaysOnTheCallingThreadAndEveryCallIsCounted() {
        List<Thread> callers = Collections.synchronizedList(new ArrayList<>());
        Chains fit = walk(x -> {
                    callers.add(Thread.currentThread());
                    return -x[0] * x[0];
                })
                .threads(4)
                .run();
        assertThat(Set.copyOf(callers)).containsExactly(Thread.currentThread());
        assertThat(fit.densityEvaluations()).isEqualTo(callers.size());
    }

    @Test
    void thinningAndKeepingSelectFromTheSameChain() {
        Plan<Chains> plan = Sampling.of(NORMAL).using(WALK).seed(1);
        double[] all = plan.draws(30).run().values("x[1]")[2];
        Chains few = plan.draws(10).thin(3).keep("x[1]").run();
        assertThat(few.names()).containsExactly("x[1]");
        assertThat(few.values("x[1]")[2])
                .containsExactly(
                        IntStream.range(0, 10).mapToDouble(i -> all[3 * i + 2]).toArray());
    }

    @Test
    void nanIsARejectionThatIsListed() {
        Chains fit = walk(x -> x[0] > 1 ? Double.NaN : -x[0] * x[0] / 2).run();
        assertThat(Arrays.stream(fit.pooled("x[0]")).max().orElseThrow()).isLessThanOrEqualTo(1);
        assertThat(fit.summary().converged()).isFalse();
        assertThat(fit.summary().problems().toString()).contains("NaN");
    }

    @Test
    void positiveInfinityIsAnError() {
        assertThatThrownBy(walk(x -> x[0] > 1 ? Double.POSITIVE_INFINITY : -x[0] * x[0])::run)
                .isInstanceOf(SamplingException.class)
                .hasMessageContaining("+∞");
    }

    @Test
    void anExceptionCarriesItsPlaceAndTheDrawsSoFar() {
        AtomicInteger calls = new AtomicInteger();
        double[] failedAt = new double[1];
        SamplingException failure = catchThrowableOfType(
                SamplingException.class,
                walk(x -> {
                            if (calls.incrementAndGet() == 3000) {
                                failedAt[0] = x[0];
                                throw new IllegalStateException("no data");
                            }
                            return -x[0] * x[0];
                        })
                        .warmup(100)::run);
        assertThat(failure).hasMessageContaining("no data").hasCauseInstanceOf(IllegalStateException.class);
        assertThat(failure.position()).containsExactly(failedAt);
        assertThat(failure.iteration()).isGreaterThan(100);
        assertThat(((Chains) failure.drawsSoFar().orElseThrow()).drawCount()).isPositive();
    }

    @Test
    void theGivenStartIsUsedOrRefused() {
        MarkovSampler<LogDensity> still = (_, _) -> (_, _, _) -> {};
        assertThat(Sampling.of(NORMAL).using(still).startAt(3, 500).run().pooled("x[1]"))
                .containsOnly(500);
        assertThatThrownBy(walk(x -> Math.log(x[0]) - x[0]).startAt(-3)::run).hasMessageContaining("given start");
        assertThatThrownBy(walk(_ -> Double.NEGATIVE_INFINITY)::run).hasMessageContaining("No start was found");
    }

    @Test
    void badSettingsFailAtOnceByName() {
        Plan<Chains> plan = Sampling.of(NORMAL).using(WALK);
        assertThatThrownBy(() -> plan.chains(0)).hasMessageContaining("chains");
        assertThatThrownBy(() -> plan.draws(0)).hasMessageContaining("draws");
        assertThatThrownBy(() -> plan.warmup(-1)).hasMessageContaining("warmup");
        assertThatThrownBy(() -> plan.threads(0)).hasMessageContaining("threads");
        assertThatThrownBy(() -> plan.timeLimit(Duration.ZERO)).hasMessageContaining("timeLimit");
        assertThatThrownBy(() -> plan.startAt(1)).hasMessageContaining("dimension 2");
        assertThatThrownBy(() -> plan.startAt(1, Double.NaN)).hasMessageContaining("x[1]");
        assertThatThrownBy(() -> plan.keep("y")).hasMessageContaining("\"y\"");
    }

    @Test
    void countsTheDivergencesOfAKernelThatReportsNoTrajectory() {
        MarkovSampler<LogDensity> diverging = (_, _) -> (point, random, stats) -> {
            point.moveTo(new double[] {Variates.normal(random), Variates.normal(random)});
            if (point.position()[0] > 2) {
                stats.reportDivergence();
            }
        };
        Chains fit = Sampling.of(Walks.NORMAL).using(diverging).seed(1).run();

        assertThat(fit.divergences())
                .isPositive()
                .isEqualTo(Arrays.stream(fit.pooled("x[0]")).filter(x -> x > 2).count());
        assertThat(fit.summary().converged()).isFalse();
    }
}
