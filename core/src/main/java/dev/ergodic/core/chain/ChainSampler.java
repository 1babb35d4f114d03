package dev.ergodic.core.chain;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import java.util.List;

/**
 * A method that moves chains one step at a time. Writing {@link #kernel} is enough to get chains, warm-up, stopping and
 * diagnostics. Prefer {@link MarkovSampler} where it applies.
 *
 * @param <T> what the kernel needs from its target
 */
public interface ChainSampler<T> extends Sampler<T, Chains> {
    /** Returns a kernel for one chain. Scratch arrays are made here, and {@code tuning} is read at every step. */
    Kernel kernel(T target, Tuning tuning);

    /** Returns what warm-up tunes, and how. By default: the step size and a diagonal metric, without gradients. */
    default Warmup warmup() {
        return Warmup.gradientFree();
    }

    /** Returns what every summary must say about this method, such as that it is approximate. */
    default List<Problem> caveats() {
        return List.of();
    }

    /**
     * Puts an evaluator under the runner's watch. Override this if {@code T} is not one of the density interfaces of
     * {@code dev.ergodic.core}.
     */
    @SuppressWarnings("unchecked") // See Watch.wrap.
    default T watched(T evaluator, Watch watch) {
        return evaluator instanceof LogDensity density ? (T) watch.wrap(density) : evaluator;
    }

    @Override
    default Execution<Chains> start(Target<? extends T> target, Context context) {
        return new ChainExecution<>(this, target, context);
    }
}
