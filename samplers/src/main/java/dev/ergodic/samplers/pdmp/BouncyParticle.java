package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.internal.Require;
import java.util.OptionalDouble;

/** The bouncy particle sampler (Bouchard-Côté, Vollmer and Doucet 2018), which reflects off contours of the density. */
public final class BouncyParticle extends Pdmp<BouncyParticle> {
    private BouncyParticle(PdmpOptions options) {
        super(options);
    }

    /** Tunes itself as {@link Pdmp} describes. */
    public static BouncyParticle defaults() {
        return new BouncyParticle(PdmpOptions.of(Motion.BOUNCY));
    }

    /** Sets how often the velocity is drawn afresh. The default is 1, or the root of the curvature bound. */
    public BouncyParticle refreshRate(double rate) {
        OptionalDouble given = OptionalDouble.of(Require.positive("refreshRate", rate));
        return with(new PdmpOptions(options.motion(), options.curvatureBound(), options.spacing(), given));
    }

    @Override
    BouncyParticle with(PdmpOptions changed) {
        return new BouncyParticle(changed);
    }
}
