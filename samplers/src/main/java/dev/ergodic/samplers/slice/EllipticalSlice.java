package dev.ergodic.samplers.slice;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Elliptical slice sampling (Murray, Adams and MacKay 2010). It writes the target as a normal law times a rest, draws an
 * ellipse through the current point from the normal law, and slices along it on the rest. It has no step size, never
 * rejects, and takes few evaluations in any dimension as long as the target is close to that law.
 *
 * <p>The density is always the whole target, prior included, and the chain is exact whichever law is used.
 */
public final class EllipticalSlice implements MarkovSampler<LogDensity> {
    private final Warmup warmup;
    private final double @Nullable [] mean;

    private EllipticalSlice(Warmup warmup, double @Nullable [] mean) {
        this.warmup = warmup;
        this.mean = mean;
    }

    /**
     * Learns the target's centre and shape in warm-up. It uses a t law of that shape (Nishihara, Murray and Adams
     * 2014), since a chain sticks wherever the target's tails are the heavier.
     */
    public static EllipticalSlice defaults() {
        return new EllipticalSlice(Slice.defaults().warmup(), null);
    }

    /** Draws ellipses from this normal law, usually the prior, as for a latent Gaussian process. Tunes nothing. */
    public static EllipticalSlice of(double[] mean, double[][] covariance) {
        Require.that(
                mean.length == covariance.length && Vectors.firstNonFinite(mean) < 0,
                "the mean needs %d finite values, to match the covariance, but is %s",
                covariance.length,
                Arrays.toString(mean));
        return new EllipticalSlice(defaults().warmup.metric(Metrics.ofCovariance(covariance)), mean.clone());
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public Kernel kernel(LogDensity density, Tuning tuning) {
        return new EllipseKernel(density, tuning, mean);
    }
}
