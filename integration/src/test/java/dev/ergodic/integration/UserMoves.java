package dev.ergodic.integration;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.slice.Slice;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Proposals and sweeps such as a user would write, in any dimension. */
final class UserMoves {
    private UserMoves() {}

    /** An asymmetric proposal, which leans to the right. */
    static double drift(double[] from, double[] to, UniformRandomProvider random) {
        double sd = 2.5 / Math.sqrt(from.length);
        double lean = 0.3 / Math.sqrt(from.length);
        double hastings = 0;
        for (int i = 0; i < to.length; i++) {
            double step = lean + Variates.normal(random);
            to[i] += sd * step;
            hastings -= 2 * lean * step;
        }
        return hastings;
    }

    /** Overlapping blocks, under kernels that need different things. */
    static Gibbs<GradientLogDensity> threeKernels(int dimension) {
        return Gibbs.sweep()
                .update(RandomWalk.defaults(), 1, 0)
                .update(Nuts.defaults(), IntStream.range(1, dimension).toArray())
                .update(Slice.defaults(), 0);
    }
}
