package dev.ergodic.io;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Statistic;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Chains of independent normal draws, for tests to spoil. */
final class MadeUpChains {
    private MadeUpChains() {}

    static double[][][] noise(int variables, int chains, int draws) {
        Random random = new Random(1);
        double[][][] values = new double[variables][chains][draws];
        Arrays.stream(values)
                .flatMap(Arrays::stream)
                .forEach(chain -> Arrays.setAll(chain, _ -> random.nextGaussian()));
        return values;
    }

    static Chains named(String... names) {
        return Chains.of(List.of(names), noise(names.length, 2, 300));
    }

    /** Eight schools' names, with energies and one divergence. */
    static Chains hamiltonian() {
        double[][] divergent = new double[4][200];
        divergent[1][7] = 1;
        return Chains.of(
                List.of("mu", "tau", "theta[0]", "theta[1]"),
                noise(4, 4, 200),
                Map.of(Statistic.DIVERGENT, divergent, Statistic.ENERGY, noise(1, 4, 200)[0]));
    }
}
