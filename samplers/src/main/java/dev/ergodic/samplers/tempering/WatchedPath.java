package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Context;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.Chain;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.List;

/** A path under a {@link Watch}, for the use of one thread at a time. */
final class WatchedPath<D extends LogDensity> {
    final Watch watch;
    final KeyedRandom random;
    private final TemperingPath<? extends D> path;
    private final LogDensity likelihood;

    WatchedPath(TemperingPath<? extends D> path, int dimension, Context context) {
        this.path = path;
        watch = context.newWatch();
        random = context.newRandom();
        likelihood = watch.wrap(LogDensity.of(dimension, path::logLikelihood));
    }

    /** Returns paths for tasks that may run at once. On a single thread they share one evaluator. */
    static <D extends LogDensity> List<WatchedPath<D>> forTasks(
            int count, Target<? extends TemperingPath<? extends D>> target, Context context) {
        Require.that(
                context.sink().isEmpty(),
                "a sink takes no weights, so weighted draws cannot be streamed: write the result instead");
        TemperingPath<? extends D> first = target.evaluator();
        first.referenceDefect().ifPresent(defect -> {
            throw new IllegalArgumentException(
                    "This method draws from the prior and estimates the evidence, and can do neither: " + defect);
        });
        List<WatchedPath<D>> paths = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            boolean shared = i == 0 || context.threads() == 1;
            paths.add(new WatchedPath<>(shared ? first : target.evaluator(), target.dimension(), context));
        }
        return paths;
    }

    D at(double beta) {
        return watch.wrap(path.at(beta));
    }

    double logLikelihood(double[] x) {
        return likelihood.logDensity(x);
    }

    /** Overwrites {@code x} with a draw from the reference, and returns its log likelihood. */
    double drawReference(double[] x) {
        path.drawReference(random, x);
        // A very vague prior can overflow. No likelihood is left that far out, and no kernel could move from there.
        watch.checkStop();
        return Vectors.firstNonFinite(x) < 0 ? logLikelihood(x) : Double.NEGATIVE_INFINITY;
    }

    /** Returns a chain at the origin that moves under this watch at {@code beta}. */
    Chain chain(int index, MarkovSampler<? super D> sampler, double beta, Tuning tuning) {
        return new Chain(index, sampler.kernel(at(beta), tuning), tuning, watch);
    }
}
