package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Target;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.internal.NutsFirst;
import java.util.List;
import java.util.OptionalDouble;

/**
 * What {@link ZigZag} and {@link BouncyParticle} share. Event times come from thinning, which is exact only under a true
 * bound on the curvature. Given a {@link #curvatureBound}, the process is exact and runs in the target's own units.
 * Without one, NUTS warms it up and supplies a metric and an estimated bound; the summary is then marked approximate
 * and counts the steps in which the bound failed.
 *
 * @param <S> the sampler's own type
 */
public abstract class Pdmp<S> implements Sampler<GradientLogDensity, Skeleton> {
    private static final Problem ESTIMATED = Problem.approximation(
            "Event times rest on an estimated bound on the curvature, so they may not be exact.",
            "Give a proven curvatureBound to make the process exact.");
    private static final int BURN_IN_FACTOR = 4;

    final PdmpOptions options;

    Pdmp(PdmpOptions options) {
        this.options = options;
    }

    /**
     * Promises that no eigenvalue of the log density's Hessian exceeds this in size, anywhere. A run that finds
     * otherwise fails.
     */
    public final S curvatureBound(double bound) {
        OptionalDouble given = OptionalDouble.of(Require.positive("curvatureBound", bound));
        return with(new PdmpOptions(options.motion(), given, options.spacing(), options.refreshRate()));
    }

    /** Sets the time between draws. The default is 2, divided by the root of the curvature bound if there is one. */
    public final S spacing(double time) {
        OptionalDouble given = OptionalDouble.of(Require.positive("spacing", time));
        return with(new PdmpOptions(options.motion(), options.curvatureBound(), given, options.refreshRate()));
    }

    @Override
    public final Execution<Skeleton> start(Target<? extends GradientLogDensity> target, Context context) {
        boolean proven = options.curvatureBound().isPresent();
        Warmup warmup = proven
                ? Warmup.withGradients()
                        .unitMetric()
                        .fixedStepSize(options.timeBetweenDraws())
                        .lengthFactor(BURN_IN_FACTOR)
                : Nuts.defaults().warmup();
        Flights.Pilot<GradientLogDensity> pilot = (density, tuning, flight) -> {
            ThinningKernel kernel = new ThinningKernel(density, tuning, flight, options);
            return proven ? kernel : new NutsFirst(density, tuning, kernel::estimateCurvature, kernel);
        };
        return new Flights<>(options.motion(), warmup, proven ? List.of() : List.of(ESTIMATED), pilot)
                .startSkeleton(target, context);
    }

    abstract S with(PdmpOptions changed);
}
