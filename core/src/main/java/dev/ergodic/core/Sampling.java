package dev.ergodic.core;

import dev.ergodic.core.internal.run.Job;
import dev.ergodic.core.internal.run.Settings;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * The way in: say what to sample, then how, then run.
 *
 * <pre>{@code
 * Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
 * }</pre>
 *
 * @param <T> what the target can do, which decides the samplers that {@link #using} accepts
 */
public final class Sampling<T> {
    private final Target<T> target;

    private Sampling(Target<T> target) {
        this.target = Objects.requireNonNull(target, "target");
    }

    /** Samples a model or another target. */
    public static <T> Sampling<T> of(Target<T> target) {
        return new Sampling<>(target);
    }

    /** Samples a density on the calling thread alone, since it may keep scratch arrays. */
    public static <D extends LogDensity> Sampling<D> of(D density) {
        return of(Target.of(density));
    }

    /** Samples a thread-safe density in parallel. */
    public static <D extends LogDensity> Sampling<D> shared(D density) {
        return perWorker(() -> density);
    }

    /** Samples in parallel, asking the supplier for a separate, equal density for each chain or worker. */
    public static <D extends LogDensity> Sampling<D> perWorker(Supplier<D> densities) {
        return of(new DensityTarget<>(densities, densities.get().dimension(), true));
    }

    /** Chooses the method. One that needs more than the target offers does not compile. */
    public <R extends Result> Plan<R> using(Sampler<? super T, R> sampler) {
        Objects.requireNonNull(sampler, "sampler");
        return new Plan<>(new Job<T, R>(target, sampler), new Settings());
    }
}
