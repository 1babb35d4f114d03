package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.adapt.Tunable;
import java.util.OptionalInt;

/**
 * The apogee to apogee path sampler (Sherlock, Urbas and Ludkin 2023). An apogee is where a trajectory stops losing log
 * density. The path spans the current segment between apogees and K more, and a point on it is proposed by its weight
 * times its squared distance from the start. Memory does not grow with the path.
 *
 * <p>The chance of accepting hardly depends on a small step size, so it cannot guide tuning. While the step size is a
 * tuned one, the reported acceptance is therefore that of {@link Nuts}: the mean of min(1, exp(−ΔH)) along the path.
 * With a fixed {@link #stepSize} it is the chance of accepting.
 */
public final class Aaps implements MarkovSampler<GradientLogDensity>, Tunable<Aaps> {
    private static final int MOST_SEGMENTS = 1000;

    private final Warmup warmup;
    private final OptionalInt segments;

    private Aaps(Warmup warmup, OptionalInt segments) {
        this.warmup = warmup;
        this.segments = segments;
    }

    /** Tunes the step size to an acceptance of 0.8, and learns the metric and the number of segments. */
    public static Aaps defaults() {
        return new Aaps(Warmup.withGradients().metric(Metrics.automatic()).lengthFactor(2), OptionalInt.empty());
    }

    /** Fixes K, the number of segments besides the current one. */
    public Aaps segments(int count) {
        Require.that(
                count >= 0 && count <= MOST_SEGMENTS, "segments must be from 0 to %d, but is %d", MOST_SEGMENTS, count);
        return new Aaps(warmup, OptionalInt.of(count));
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Aaps warmup(Warmup replacement) {
        return new Aaps(replacement, segments);
    }

    @Override
    public Kernel kernel(GradientLogDensity density, Tuning tuning) {
        return SettlingKernel.before(
                new AapsKernel(density, tuning, segments, warmup.tunesStepSize()), density, tuning, warmup);
    }
}
