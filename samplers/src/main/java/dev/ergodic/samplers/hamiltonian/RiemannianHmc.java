package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;

/**
 * Riemannian manifold HMC (Girolami and Calderhead 2011) with the SoftAbs metric (Betancourt 2013). The mass follows the
 * local curvature, so one step size suits both the neck and the mouth of a funnel. Implicit steps are solved to 10⁻⁹ and
 * checked for reversibility, and a trajectory that fails either is rejected.
 *
 * <p>SoftAbs is taken in the coordinates of the metric that warm-up learns, so the target's units do not matter. Each
 * step decomposes some twenty Hessians at O(d³) each; over 1000 dimensions are refused. The textbook form is {@code
 * RiemannianHmc.defaults().unitMetric().stepSize(0.14).steps(20).softAbs(1)}.
 */
public final class RiemannianHmc extends PathSampler<RiemannianHmc> implements MarkovSampler<ThirdOrderLogDensity> {
    private final double alpha;

    private RiemannianHmc(Warmup warmup, PathRule path, double alpha) {
        super(warmup, path);
        this.alpha = alpha;
    }

    /** Tunes the step size to an acceptance of 0.95, and learns the scales and a jittered path length. α is 1. */
    public static RiemannianHmc defaults() {
        return new RiemannianHmc(Warmup.withGradients().targetAcceptance(0.95).lengthFactor(2), PathRule.LEARNED, 1);
    }

    /** Sets α. No mass is below 1/α, so a larger α follows flat regions better, but needs smaller steps. */
    public RiemannianHmc softAbs(double sharpness) {
        return new RiemannianHmc(warmup(), path(), Require.positive("softAbs", sharpness));
    }

    @Override
    RiemannianHmc with(Warmup warmup, PathRule path) {
        return new RiemannianHmc(warmup, path, alpha);
    }

    @Override
    public Kernel kernel(ThirdOrderLogDensity density, Tuning tuning) {
        Flow flow = new GeneralisedLeapfrog(density, tuning, alpha);
        return SettlingKernel.before(new PathKernel(flow, tuning, path()), density, tuning, warmup());
    }
}
