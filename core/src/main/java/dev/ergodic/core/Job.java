package dev.ergodic.core;

/** What a run is to do: a method, on a target that suits it. */
record Job<T, R extends Result>(Target<T> target, Sampler<? super T, R> sampler) {
    Execution<R> start(Context context) {
        return sampler.start(target, context);
    }
}
