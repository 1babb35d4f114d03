package dev.ergodic.samplers.tempering;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.chain.Chain;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.chain.Window;
import dev.ergodic.core.internal.Packing;
import dev.ergodic.core.internal.Resampling;
import dev.ergodic.core.internal.StepSizeTuner;
import java.util.Arrays;
import java.util.List;

/**
 * Tunes a kernel for a stage of SMC: the metric from the particles, and the step size from trial steps off them. A
 * kernel that depends on the particle that it moves is no longer exact, and in many dimensions that shows in the
 * evidence. So each half of the cloud is tuned on the other.
 */
final class Pilot<D extends LogDensity> {
    private static final int TRIAL_STEPS = 100;
    private static final int SETTLING_STEPS = 25;
    private static final int POINTS_WITH_GRADIENTS = 400;
    private static final int POINTS_WITHOUT = 4000;

    private final MarkovSampler<? super D> sampler;
    private final WatchedPath<D> path;

    /** The outcome, with whatever the kernel itself has learned, and the mean number of evaluations in a step. */
    record Tuned(Tuning tuning, byte[] learned, double costOfStep) {}

    Pilot(MarkovSampler<? super D> sampler, WatchedPath<D> path) {
        this.sampler = sampler;
        this.path = path;
    }

    /** Tunes the first and the second half for {@code beta}, where the cloud has the given weights. */
    List<Tuned> tuneHalves(Cloud cloud, double[] logWeights, double beta, Tuning previous, int stage) {
        int count = Math.min(cloud.size(), sampler.warmup().usesGradient() ? POINTS_WITH_GRADIENTS : POINTS_WITHOUT);
        List<Point> points = Arrays.stream(Resampling.systematic(logWeights, count, path.random))
                .mapToObj(i -> new Point(cloud.positions[i]))
                .toList();
        return List.of(
                tune(points.subList(count / 2, count), beta, previous, stage),
                tune(points.subList(0, count / 2), beta, previous, stage));
    }

    private Tuned tune(List<Point> points, double beta, Tuning previous, int stage) {
        Warmup warmup = sampler.warmup();
        Tuning tuning = new Tuning(previous.stepSize(), previous.metric());
        warmup.learner().ifPresent(learner -> tuning.setMetric(learner.fit(window(points, beta), tuning.metric())));
        Kernel kernel = sampler.kernel(path.at(beta), tuning);
        Chain chain = new Chain(0, kernel, tuning, path.watch);
        StepSizeTuner tuner = new StepSizeTuner(warmup.targetAcceptance());
        long evaluationsBefore = 0;
        for (int trial = 0; trial < TRIAL_STEPS; trial++) {
            if (trial == 0 || trial == SETTLING_STEPS) {
                tuning.setPhase(trial == 0 ? Tuning.Phase.SETTLING : Tuning.Phase.LEARNING);
                tuner.restart();
                evaluationsBefore = path.watch.evaluations();
            }
            chain.point().moveTo(points.get(path.random.nextInt(points.size())));
            chain.step(path.random, stage);
            if (warmup.tunesStepSize()) {
                tuner.update(tuning, chain.stats().acceptance());
            }
        }
        tuning.setStepSize(tuner.settled(tuning));
        tuning.setPhase(Tuning.Phase.SAMPLING);
        double cost = (double) (path.watch.evaluations() - evaluationsBefore) / (TRIAL_STEPS - SETTLING_STEPS);
        return new Tuned(tuning, Packing.write(kernel::persist), cost);
    }

    private Window window(List<Point> points, double beta) {
        if (sampler.warmup().usesGradient() && path.at(beta) instanceof GradientLogDensity density) {
            points.forEach(point -> point.gradient(density));
        }
        return Window.of(points);
    }
}
