package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.Chains;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Plan;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.targets.Targets;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Runs that must get by in a small heap, each in a JVM of its own. */
@Tag("slow")
@Timeout(900)
class SmallHeapTest {
    private static final int MEGABYTE = 1 << 20;

    @Test
    void discardedDrawsFillNoMemory() throws Exception {
        assertThat(ChildJvm.outputOf(ChildJvm.command("128m", LongWarmup.class)))
                .isEqualTo("50");
    }

    @Test
    void runsAtTheEdgeOfTheHeapKeepTheirDraws() throws Exception {
        assertThat(ChildJvm.outputOf(ChildJvm.command("48m", Edge.class)).lines())
                .containsExactly("refused", "INTERRUPTED", "HEAP_LIMIT", "8000000");
    }

    @Test
    void tenThousandFitsLeaveNothingBehind() throws Exception {
        String output = ChildJvm.outputOf(ChildJvm.command("256m", Soak.class));
        System.out.println(output);
        assertThat(output).contains("10000 fits");
    }

    @Test
    void crossValidationAndMeanPredictionsNeverHoldTheWholeTable() throws Exception {
        assertThat(ChildJvm.outputOf(ChildJvm.command("48m", ManyRows.class)).lines())
                .containsExactly("true", "5000");
    }

    /** 4000 draws of 5000 rows would take 160 MB. */
    static final class ManyRows {
        public static void main(String[] arguments) {
            double[] y = IntStream.range(0, 5000).mapToDouble(Math::sin).toArray();
            Model model = Model.of(m -> m.observe("y", normal(m.param("mu", normal(0, 1)), 1), y));
            Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
            System.out.println(model.loo(fit).reliable());
            System.out.println(model.predict(fit).mean("y").length);
        }
    }

    static final class LongWarmup {
        public static void main(String[] arguments) {
            Nuts nuts = Nuts.defaults().maxDepth(2);
            System.out.println(Sampling.of(Targets.gaussian(5000))
                    .using(nuts)
                    .chains(2)
                    .warmup(20_000)
                    .draws(50)
                    .seed(1)
                    .run()
                    .drawCount());
        }
    }

    static final class Edge {
        public static void main(String[] arguments) {
            Plan<Chains> plan = Sampling.of(Targets.gaussian(200))
                    .using(RandomWalk.defaults())
                    .warmup(0)
                    .seed(1);
            assertThatThrownBy(plan.draws(6000)::run).hasMessageContaining("-Xmx");
            System.out.println("refused");
            DrawSink nearTheEnd = new DrawSink() {
                private final AtomicInteger draws = new AtomicInteger();

                @Override
                public void accept(int chain, double[] values, double[] statistics) {
                    if (draws.incrementAndGet() == 4 * 4790) {
                        Thread.currentThread().interrupt();
                    }
                }
            };
            System.out.println(
                    plan.draws(4800).threads(1).sink(nearTheEnd).run().stopReason());
            Thread.interrupted();
            System.out.println(plan.untilEss(5000).run().stopReason());
            RunningSummary running = new RunningSummary();
            Sampling.of(Targets.gaussian(2))
                    .using(RandomWalk.defaults())
                    .draws(2_000_000)
                    .sink(running)
                    .discardDraws()
                    .run();
            System.out.println(running.count());
        }
    }

    /** Builds and fits models, 16 at a time, and compares each fit with its lone run. */
    static final class Soak {
        private static final int KINDS = 250;
        private static final int ROUND = 2500;

        public static void main(String[] arguments) throws Exception {
            double[][][] alone = IntStream.range(0, KINDS)
                    .mapToObj(kind -> plan(kind).threads(1).run().values("slope"))
                    .toArray(double[][][]::new);
            List<Usage> usages = new ArrayList<>();
            for (int round = 0; round < 4; round++) {
                runRound(alone);
                usages.add(Usage.now());
            }
            System.out.println(usages.size() * ROUND + " fits: " + usages);
            Usage early = usages.getFirst();
            Usage late = usages.get(3);
            // Over these 7,500 fits, a leak of 140 bytes a fit would show.
            assertThat(late.heap() - early.heap()).isLessThan(MEGABYTE);
            assertThat(late.metaspace() - early.metaspace()).isLessThan(MEGABYTE);
            assertThat(late.classes() - early.classes()).isLessThan(50);
            assertThat(late.threads()).isEqualTo(1);
        }

        private static void runRound(double[][][] alone) throws Exception {
            try (ExecutorService pool = Executors.newFixedThreadPool(16)) {
                List<Future<?>> fits = new ArrayList<>();
                for (int i = 0; i < ROUND; i++) {
                    int kind = i % KINDS;
                    boolean inBackground = i % 3 == 0;
                    fits.add(pool.submit(() -> {
                        Chains fit = inBackground
                                ? plan(kind).start().await()
                                : plan(kind).run();
                        assertThat(Arrays.deepEquals(fit.values("slope"), alone[kind]))
                                .isTrue();
                    }));
                }
                for (Future<?> fit : fits) {
                    fit.get();
                }
            }
        }

        private static Plan<Chains> plan(int kind) {
            double[] x = IntStream.range(0, 8 + kind % 7)
                    .mapToDouble(i -> Math.cos(i + kind))
                    .toArray();
            double[] y =
                    Arrays.stream(x).map(value -> value + Math.sin(100 * value)).toArray();
            Model model = Model.of(m -> {
                Real slope = m.param("slope", normal(0, 1 + kind));
                Real sigma = m.param("sigma", halfNormal(2));
                Vec mean = kind % 3 == 0
                        ? Recurrence.scan(
                                slope,
                                Vec.of(Arrays.copyOf(x, x.length - 1)),
                                (state, input) -> state.sin().plus(input))
                        : Vec.of(x).times(slope);
                m.observe("y", kind % 2 == 0 ? normal(mean, sigma) : studentT(4, mean, sigma), y);
            });
            return Sampling.of(model)
                    .using(Nuts.defaults())
                    .chains(2)
                    .threads(2)
                    .warmup(30)
                    .draws(20)
                    .seed(kind);
        }
    }

    private record Usage(long heap, long metaspace, int classes, int threads) {
        static Usage now() throws InterruptedException {
            // The pool's threads take a moment to end.
            for (int wait = 0; wait < 500 && Thread.activeCount() > 1; wait++) {
                Thread.sleep(10);
            }
            System.gc();
            System.gc();
            return new Usage(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                    ManagementFactory.getMemoryPoolMXBeans().stream()
                            .filter(pool -> pool.getName().equals("Metaspace"))
                            .mapToLong(pool -> pool.getUsage().getUsed())
                            .sum(),
                    ManagementFactory.getClassLoadingMXBean().getLoadedClassCount(),
                    Thread.activeCount());
        }
    }
}
