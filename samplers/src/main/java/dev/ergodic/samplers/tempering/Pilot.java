package dev.ergodic.samplers.tempering;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Resampling;
import dev.ergodic.core.chain.Chain;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.StepSizeTuner;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.chain.Window;
import java.util.Arrays;
import java.util.List;

/** Tunes a kernel for a stage of SMC: the metric from the particles, and the step size from trial steps off them. */
final class Pilot<D extends LogDensity> {
    private static final int TRIAL_STEPS = 120;
    private static final int POINTS_WITH_GRADIENTS = 300;
    private static final int POINTS_WITHOUT = 2000;

    private final MarkovSampler<? super D> sampler;
    private final WatchedPath<D> path;

    /** The outcome, with whatever the kernel itself has learned. */
    record Tuned(Tuning tuning, KernelState learned) {}

    Pilot(MarkovSampler<? super D> sampler, WatchedPath<D> path) {
        this.sampler = sampler;
        this.path = path;
    }

    /** Tunes for {@code beta}, where the cloud has the given weights. It changes nothing else. */
    Tuned tune(Cloud cloud, double[] logWeights, double beta, Tuning previous, int stage) {
        Warmup warmup = sampler.warmup();
        int count = Math.min(cloud.size(), warmup.usesGradient() ? POINTS_WITH_GRADIENTS : POINTS_WITHOUT);
        List<Point> points = Arrays.stream(Resampling.systematic(logWeights, count, path.random))
                .mapToObj(i -> new Point(cloud.positions[i]))
                .toList();
        Tuning tuning = new Tuning(previous.stepSize(), previous.metric());
        warmup.learner().ifPresent(learner -> tuning.setMetric(learner.fit(window(points, beta), tuning.metric())));
        Kernel kernel = sampler.kernel(path.at(beta), tuning);
        Chain chain = new Chain(0, kernel, tuning, path.watch);
        StepSizeTuner tuner = new StepSizeTuner(warmup.targetAcceptance());
        for (int trial = 0; trial < TRIAL_STEPS; trial++) {
            if (trial == 0 || trial == TRIAL_STEPS / 4) {
                tuning.setPhase(trial == 0 ? Tuning.Phase.SETTLING : Tuning.Phase.LEARNING);
                tuner.restart();
            }
            chain.point().moveTo(points.get(path.random.nextInt(count)));
            chain.step(path.random, stage);
            if (warmup.tunesStepSize()) {
                tuner.update(tuning, chain.stats().acceptance());
            }
        }
        tuning.setStepSize(tuner.settled(tuning));
        tuning.setPhase(Tuning.Phase.SAMPLING);
        return new Tuned(tuning, KernelState.of(kernel));
    }

    private Window window(List<Point> points, double beta) {
        if (sampler.warmup().usesGradient() && path.at(beta) instanceof GradientLogDensity density) {
            points.forEach(point -> point.gradient(density));
        }
        return Window.of(points);
    }
}
