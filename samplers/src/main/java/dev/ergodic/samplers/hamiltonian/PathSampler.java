package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.chain.Warmup;
import dev.ergodic.samplers.adapt.Tunable;

/**
 * A sampler that follows a trajectory for a number of steps and proposes its end. By default warm-up learns the length
 * of the path, as half the time that trajectories take to turn back. Each method returns a changed copy.
 *
 * @param <S> the sampler's own type
 */
public abstract sealed class PathSampler<S> implements Tunable<S> permits Hmc, Mams, RiemannianHmc {
    private final Warmup warmup;
    private final PathRule path;

    PathSampler(Warmup warmup, PathRule path) {
        this.warmup = warmup;
        this.path = path;
    }

    /** Takes this many steps in every trajectory, with no jitter unless {@link #jitter} asks for it. */
    public S steps(int count) {
        return with(warmup, path.withSteps(count));
    }

    /** Fixes the mean of step size × steps, in the metric's units. The mean count is capped at 1024. */
    public S pathLength(double length) {
        return with(warmup, path.withLength(length));
    }

    /** Makes each trajectory longer or shorter by up to this fraction, at random, against resonance. Default 0.5. */
    public S jitter(double fraction) {
        return with(warmup, path.withJitter(fraction));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public S warmup(Warmup replacement) {
        return with(replacement, path);
    }

    PathRule path() {
        return path;
    }

    abstract S with(Warmup newWarmup, PathRule newPath);
}
