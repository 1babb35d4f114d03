package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import java.util.Objects;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Metropolis–Hastings with your own proposal (Metropolis et al. 1953; Hastings 1970). Nothing is tuned.
 *
 * <p>A proposal draws only from the generator that it is given. All chains share it, so on a parallel target it must
 * be thread-safe. On a model it works in the unconstrained coordinates.
 */
public final class Metropolis implements MarkovSampler<LogDensity> {
    static final Warmup NO_TUNING = Warmup.gradientFree().fixedStepSize(1).unitMetric();

    private static final Incident NAN_HASTINGS = new Incident(
            "had a Hastings term of NaN, and were rejected.",
            "Return log q(from | to) − log q(to | from), and look for ∞ − ∞ or the log of a negative number.",
            true);

    private final Proposal proposal;

    /** A proposal q, with its Hastings term. */
    @FunctionalInterface
    public interface Proposal {
        /**
         * Changes {@code to}, which arrives as a copy of {@code from}, into the proposed position.
         *
         * @return log q(from | to) − log q(to | from)
         */
        double propose(double[] from, double[] to, UniformRandomProvider random);
    }

    /** A proposal that is as likely to go from a to b as from b to a. */
    @FunctionalInterface
    public interface SymmetricProposal {
        /** Changes {@code x}, a copy of the current position, into the proposed one. */
        void move(double[] x, UniformRandomProvider random);
    }

    private Metropolis(Proposal proposal) {
        this.proposal = proposal;
    }

    /** Uses a proposal that returns its Hastings term. */
    public static Metropolis of(Proposal proposal) {
        return new Metropolis(Objects.requireNonNull(proposal, "proposal"));
    }

    /** Uses a symmetric proposal, which needs no Hastings term. */
    public static Metropolis symmetric(SymmetricProposal proposal) {
        Objects.requireNonNull(proposal, "proposal");
        return of((_, to, random) -> {
            proposal.move(to, random);
            return 0;
        });
    }

    /** Samples a {@link StateSpace}. The proposal is symmetric unless {@link StateMetropolis#hastings} says otherwise. */
    public static <S> StateMetropolis<S> overStates(StateMetropolis.Move<S> move) {
        return new StateMetropolis<>(Objects.requireNonNull(move, "move"), (_, _) -> 0);
    }

    /** Returns the same method for a target known only as a ratio. That cannot be tempered, and the type says so. */
    public ChainSampler<DensityRatio> onRatio() {
        return new ChainSampler<>() {
            @Override
            public Warmup warmup() {
                return NO_TUNING;
            }

            @Override
            public DensityRatio watched(DensityRatio ratio, Watch watch) {
                return ratio.watchedBy(watch);
            }

            @Override
            public Kernel kernel(DensityRatio ratio, Tuning tuning) {
                double[] from = new double[ratio.dimension()];
                double[] to = new double[from.length];
                return (point, random, stats) -> {
                    double hastings = propose(point, from, to, random);
                    if (accept(ratio.logRatio(to, point.position()), hastings, random, stats)) {
                        point.moveTo(to);
                    }
                };
            }
        };
    }

    @Override
    public Warmup warmup() {
        return NO_TUNING;
    }

    @Override
    public Kernel kernel(LogDensity density, Tuning tuning) {
        double[] from = new double[density.dimension()];
        double[] to = new double[from.length];
        return (point, random, stats) -> {
            double here = point.logDensity(density);
            double hastings = propose(point, from, to, random);
            double there = density.logDensity(to);
            if (accept(there - here, hastings, random, stats)) {
                point.moveTo(to, there);
            }
        };
    }

    /** The Metropolis–Hastings test. Outside the support the Hastings term may be anything. */
    static boolean accept(double logRatio, double hastings, UniformRandomProvider random, Stats stats) {
        if (Double.isNaN(hastings) && logRatio > Double.NEGATIVE_INFINITY) {
            stats.report(NAN_HASTINGS);
        }
        return stats.accept(logRatio + hastings, random);
    }

    private double propose(Point point, double[] from, double[] to, UniformRandomProvider random) {
        // The user's code never sees the chain's own array.
        Vectors.copy(point.position(), from);
        Vectors.copy(point.position(), to);
        double hastings = proposal.propose(from, to, random);
        int bad = Vectors.firstNonFinite(to);
        if (bad >= 0) {
            throw new IllegalStateException("the proposal set coordinate " + bad + " to " + to[bad]);
        }
        return hastings;
    }
}
