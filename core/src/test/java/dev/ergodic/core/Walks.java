package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.chain.MarkovSampler;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;

/** A kernel such as a user would write, and plans that use it. */
final class Walks {
    static final LogDensity NORMAL = LogDensity.of(2, x -> -Vectors.dot(x, x) / 2);
    static final MarkovSampler<LogDensity> WALK = stretched(1);

    private Walks() {}

    static MarkovSampler<LogDensity> stretched(double factor) {
        return (density, tuning) -> {
            double[] noise = new double[density.dimension()];
            double[] proposal = new double[density.dimension()];
            return (point, random, stats) -> {
                Variates.normals(random, noise);
                tuning.metric().step(point.position(), factor * tuning.stepSize(), noise, proposal);
                double there = density.logDensity(proposal);
                if (stats.accept(there - point.logDensity(density), random)) {
                    point.moveTo(proposal, there);
                }
            };
        };
    }

    static Plan<Chains> plan() {
        return Sampling.shared(NORMAL).using(WALK).seed(1);
    }

    /** Returns the plan on one thread, with something to do at each evaluation, which is told its number. */
    static Plan<Chains> planThat(IntConsumer atEvaluation) {
        AtomicInteger calls = new AtomicInteger();
        return Sampling.of(LogDensity.of(2, x -> {
                    atEvaluation.accept(calls.incrementAndGet());
                    return NORMAL.logDensity(x);
                }))
                .using(WALK)
                .seed(1);
    }

    static Chains interruptedAt(int evaluation, UnaryOperator<Plan<Chains>> settings) {
        try {
            return settings.apply(planThat(call -> {
                        if (call == evaluation) {
                            Thread.currentThread().interrupt();
                        }
                    }))
                    .run();
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }
}
