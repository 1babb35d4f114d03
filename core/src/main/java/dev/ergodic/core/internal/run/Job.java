package dev.ergodic.core.internal.run;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;

/** What a run is to do: a method, on a target that suits it. */
public record Job<T, R extends Result>(Target<T> target, Sampler<? super T, R> sampler) {
    public Execution<R> start(Context context) {
        return sampler.start(target, context);
    }
}
