package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Runs a process on exact gradients for a fixed time. A bound L on the curvature bounds the rate t from now by
 * (a + L‖v‖²t)₊. Candidate times are drawn at that rate, and each is kept with the true rate's share of it.
 */
final class ThinningKernel implements Kernel {
    private static final Incident BOUND_EXCEEDED = new Incident(
            "met a rate above the estimated bound, which was then raised, so some bounces came late.",
            "Give a proven curvatureBound, or use Nuts if the curvature is unbounded.",
            false);
    private static final int MOST_CANDIDATES = 10_000_000;
    private static final double ROUNDING = 1e-7;

    private final GradientLogDensity density;
    private final Tuning tuning;
    private final Flight flight;
    private final PdmpOptions options;
    private final double[] gradient;
    private final double[] white;
    private double curvature;

    ThinningKernel(GradientLogDensity density, Tuning tuning, Flight flight, PdmpOptions options) {
        this.density = density;
        this.tuning = tuning;
        this.flight = flight;
        this.options = options;
        gradient = new double[density.dimension()];
        white = new double[density.dimension()];
        curvature = options.curvatureBound().orElse(Double.NaN);
    }

    /** Leapfrog is stable only below a curvature of 4/ε², so NUTS's tuned step size ε gives an estimate. */
    void estimateCurvature() {
        curvature = 4 / Math.pow(tuning.stepSize(), 2);
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        flight.takeOff(point, random);
        tuning.metric().whitenGradient(point.gradient(density), white);
        double bound = curvature;
        double left = options.timeBetweenDraws();
        double refreshRate = options.rateOfRefreshment();
        double logDensity = Double.NaN;
        for (int candidates = 0; left > 0; candidates++) {
            if (candidates == MOST_CANDIDATES) {
                throw new IllegalStateException(
                        "ten million events did not reach the next draw; use a shorter spacing");
            }
            double rate = flight.rate(white);
            double growth = bound * Vectors.dot(flight.velocity, flight.velocity);
            double toCandidate = firstArrival(rate, growth, Variates.exponential(random));
            double toRefresh = refreshRate > 0 ? Variates.exponential(random) / refreshRate : Double.POSITIVE_INFINITY;
            double duration = Math.min(left, Math.min(toCandidate, toRefresh));
            flight.fly(duration);
            left -= duration;
            logDensity = evaluate();
            double ceiling = rate + growth * duration;
            double rateThere = flight.rate(white);
            if (rateThere - Math.max(0, ceiling)
                    > ROUNDING * (Math.abs(rate) + Math.sqrt(growth) + growth * duration)) {
                bound = raise(bound, (rateThere - rate) / (growth * duration), stats);
            }
            if (duration == toRefresh) {
                flight.refresh(random);
            } else if (duration == toCandidate) {
                double share = random.nextDouble() * Math.max(ceiling, rateThere);
                if (share < rateThere) {
                    flight.bounce(white, share);
                }
            }
        }
        curvature = bound;
        flight.land(stats);
        point.moveTo(flight.position, logDensity, gradient);
    }

    @Override
    public void persist(Archive archive) {
        curvature = archive.carry(curvature);
        flight.persist(archive);
    }

    /** Returns the time at which the integral of (rate + growth·t)₊ reaches {@code level}. */
    private static double firstArrival(double rate, double growth, double level) {
        return rate > 0
                ? 2 * level / (rate + Math.sqrt(rate * rate + 2 * growth * level))
                : -rate / growth + Math.sqrt(2 * level / growth);
    }

    private double evaluate() {
        double logDensity = density.logDensityAndGradient(flight.position, gradient);
        if (!Double.isFinite(logDensity) || Vectors.firstNonFinite(gradient) >= 0) {
            throw new IllegalStateException("the path reached a point where the log density or its gradient is not"
                    + " finite, and this sampler needs both everywhere; transform bounded variables, as a Model does");
        }
        tuning.metric().whitenGradient(gradient, white);
        return logDensity;
    }

    /** The raise is capped, since a kink in the density looks like any curvature at all. */
    private double raise(double bound, double excess, Stats stats) {
        if (options.curvatureBound().isPresent()) {
            throw new IllegalArgumentException(
                    "the curvatureBound of " + bound + " is wrong: the curvature reaches " + bound * excess);
        }
        stats.report(BOUND_EXCEEDED);
        return bound * Math.min(2, 1.2 * excess);
    }
}
