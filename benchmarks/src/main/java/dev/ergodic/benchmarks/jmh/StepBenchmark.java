package dev.ergodic.benchmarks.jmh;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.targets.Targets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Single steps of a kernel, with the re-keying of the generator that goes with each. */
public class StepBenchmark {
    private static final class Stepper {
        private final KeyedRandom random = new KeyedRandom(1);
        private final Stats stats = new Stats();
        private final Kernel kernel;
        private final Point point;
        private long iteration;

        <D extends LogDensity> Stepper(ChainSampler<? super D> sampler, D density) {
            kernel = sampler.kernel(density, sampler.warmup().initialTuning(density.dimension()));
            point = new Point(new double[density.dimension()]);
        }

        double step() {
            stats.clear();
            kernel.step(point, random.rekey(0, iteration++), stats);
            return point.position()[0];
        }
    }

    /** A random walk on the standard normal at d = 10. */
    @State(Scope.Thread)
    public static class Walk {
        private final LogDensity density = Targets.gaussian(10).evaluator();
        private final Stepper stepper = new Stepper(RandomWalk.defaults(), density);
    }

    /** SGLD with control variates and batches of 100, on a logistic regression with 5 columns. */
    @State(Scope.Thread)
    public static class Regression {
        /** The size of the data. */
        @Param({"10000", "10000000"})
        public int rows;

        private @Nullable Stepper stepper;

        /** Builds the model, and takes the one full gradient. */
        @Setup
        public void build() {
            Sgld sgld = Sgld.defaults().stepSize(0.01 / rows).unitMetric().controlVariatesAt(1, 0, 0, 0, 0);
            stepper = new Stepper(sgld, new LogisticRows(rows, 5).model().evaluator());
            stepper.step();
        }
    }

    /** One step of the random walk, with its density. */
    @Benchmark
    public double randomWalk(Walk walk) {
        return walk.stepper.step();
    }

    /** That density alone, to subtract. */
    @Benchmark
    public double randomWalkDensity(Walk walk) {
        return walk.density.logDensity(walk.stepper.point.position());
    }

    /** One step of SGLD. */
    @Benchmark
    public double sgld(Regression regression) {
        return Objects.requireNonNull(regression.stepper).step();
    }
}
