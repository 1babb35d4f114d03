package dev.ergodic.targets;

import com.sun.management.ThreadMXBean;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** The tests that drive one kernel by hand, tuned as a real run would tune it. */
final class KernelTests {
    /** Far from the streams of the chains that tuned the kernel. */
    static final long STREAM = 1L << 40;

    private static final int STEPS_PER_DRAW = 4;
    private static final int ALLOCATION_ROUNDS = 5;

    private final KnownTarget<?> target;
    private final Kernel kernel;
    private final KeyedRandom random;
    private final Point point;
    private final Stats stats = new Stats();

    private KernelTests(KnownTarget<?> target, Kernel kernel, long seed) {
        this.target = target;
        this.kernel = kernel;
        random = new KeyedRandom(seed);
        point = new Point(new double[target.dimension()]);
    }

    static <T extends LogDensity> KernelTests afterWarmup(
            ChainSampler<? super T> sampler, KnownTarget<T> target, long seed) {
        return new KernelTests(target, tunedKernel(sampler, target.startingFromExactDraws(), seed), seed);
    }

    private static <T> Kernel tunedKernel(ChainSampler<T> sampler, Target<? extends T> target, long seed) {
        List<Kernel> kernels = Collections.synchronizedList(new ArrayList<>());
        ChainSampler<T> collector = new ChainSampler<>() {
            @Override
            public Kernel kernel(T evaluator, Tuning tuning) {
                Kernel kernel = sampler.kernel(evaluator, tuning);
                kernels.add(kernel);
                return kernel;
            }

            @Override
            public Warmup warmup() {
                return sampler.warmup();
            }

            @Override
            public T watched(T evaluator, Watch watch) {
                return sampler.watched(evaluator, watch);
            }
        };
        Sampling.of(target).using(collector).chains(1).draws(1).seed(seed).run();
        return kernels.getFirst();
    }

    /** Each draw's change in a statistic has mean zero, independently of the others, so no error bar is in doubt. */
    CheckReport.Finding invariance(int steps, double rateOfEach) {
        LogDensity density = target.evaluator();
        List<TestStatistic> statistics = new ArrayList<>(target.statistics());
        statistics.add(new TestStatistic("log density", Double.NaN, density::logDensity));
        double[] sums = new double[statistics.size()];
        double[] squares = new double[sums.length];
        double[] start = new double[target.dimension()];
        int draws = steps / STEPS_PER_DRAW;
        for (int draw = 0; draw < draws; draw++) {
            target.draw(random.rekey(STREAM, draw), start);
            point.moveTo(start);
            advance(STEPS_PER_DRAW);
            double cached = point.knownLogDensity();
            double actual = density.logDensity(point.position());
            if (!Double.isFinite(actual) || Math.abs(cached - actual) > 1e-8 * (1 + Math.abs(actual))) {
                String detail = Double.isFinite(actual)
                        ? "the point was given the log density " + cached + ", but it is " + actual
                        : "the chain moved to where the log density is " + actual;
                return new CheckReport.Finding(CheckReport.Part.INVARIANCE, false, detail);
            }
            for (int i = 0; i < sums.length; i++) {
                double change = statistics.get(i).at(point.position())
                        - statistics.get(i).at(start);
                sums[i] += change;
                squares[i] += change * change;
            }
        }
        double limit = NormalDistribution.of(0, 1).inverseSurvivalProbability(rateOfEach / 2);
        List<Discrepancy> discrepancies = IntStream.range(0, sums.length)
                .mapToObj(i -> new Discrepancy(
                        statistics.get(i).name(), sums[i] / draws, Math.sqrt(squares[i]) / draws, limit))
                .toList();
        return Discrepancy.judge(CheckReport.Part.INVARIANCE, discrepancies, draws + " exact draws");
    }

    CheckReport.Finding allocation(int steps) {
        if (!(ManagementFactory.getThreadMXBean() instanceof ThreadMXBean threads
                && threads.isThreadAllocatedMemorySupported()
                && threads.isThreadAllocatedMemoryEnabled())) {
            return new CheckReport.Finding(CheckReport.Part.ALLOCATION, true, "not tested: this JVM does not count it");
        }
        // The best of several rounds, since a buffer may grow once, and the JVM allocates a little as it compiles.
        long fewest = Long.MAX_VALUE;
        for (int round = 0; round < ALLOCATION_ROUNDS && fewest >= steps; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            advance(steps);
            fewest = Math.min(fewest, threads.getCurrentThreadAllocatedBytes() - before);
        }
        return new CheckReport.Finding(CheckReport.Part.ALLOCATION, fewest < steps, fewest / steps + " bytes per step");
    }

    private void advance(int steps) {
        for (int step = 0; step < steps; step++) {
            stats.clear();
            kernel.step(point, random, stats);
        }
    }
}
