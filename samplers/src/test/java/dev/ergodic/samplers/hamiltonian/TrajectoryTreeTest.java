package dev.ergodic.samplers.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Checks the tree exactly, by following every outcome of its coin along a fixed orbit. */
class TrajectoryTreeTest {
    private static final int ORBIT = 129;
    private static final int CENTRE = ORBIT / 2;
    private static final int MAX_DEPTH = 3;

    /** An arbitrary orbit. The first coordinate of a position is its index along it. */
    private record Orbit(double[][] momenta, double[] energies) {
        static Orbit random(long seed) {
            Random random = new Random(seed);
            double[][] momenta = new double[ORBIT][2];
            double[] energies = new double[ORBIT];
            double angle = 0;
            for (int i = 0; i < ORBIT; i++) {
                angle += 0.25 + 0.5 * random.nextGaussian();
                double speed = Math.exp(0.5 * random.nextGaussian());
                momenta[i] = new double[] {speed * Math.cos(angle), speed * Math.sin(angle)};
                energies[i] = random.nextInt(25) == 0 ? Double.POSITIVE_INFINITY : random.nextGaussian();
            }
            return new Orbit(momenta, energies);
        }

        void place(PhasePoint state, int index) {
            state.position[0] = index;
            Vectors.copy(momenta[index], state.momentum);
            state.logDensity = Vectors.dot(momenta[index], momenta[index]) / 2 - energies[index];
        }
    }

    /** Replays a script of outcomes, then says "true"; {@link #next} moves to the next script in order. */
    private static final class ScriptedCoin implements TrajectoryTree.Coin {
        private final List<Boolean> script = new ArrayList<>();
        private int used;
        private double probability = 1;

        @Override
        public boolean flip(double chance) {
            if (used == script.size()) {
                script.add(true);
            }
            boolean outcome = script.get(used++);
            probability *= outcome ? chance : 1 - chance;
            return outcome;
        }

        boolean next() {
            int last = script.lastIndexOf(true);
            script.subList(Math.max(last, 0), script.size()).clear();
            script.add(false);
            used = 0;
            probability = 1;
            return last >= 0;
        }
    }

    private static double[] transitionsFrom(Orbit orbit, int start, int leastDepth) {
        TrajectoryTree tree =
                new TrajectoryTree(2, (state, size) -> orbit.place(state, (int) (state.position[0] + size)));
        double[] chances = new double[ORBIT];
        ScriptedCoin coin = new ScriptedCoin();
        do {
            orbit.place(tree.start(), start);
            Point point = new Point(tree.start().position);
            tree.grow(1, leastDepth, MAX_DEPTH, coin, point, new Stats());
            chances[(int) point.position()[0]] += coin.probability;
        } while (coin.next());
        return chances;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2, MAX_DEPTH})
    void detailedBalanceHoldsExactly(int leastDepth) {
        int longMoves = 0;
        for (long seed = 0; seed < 30; seed++) {
            Orbit orbit = Orbit.random(seed);
            double[][] flow = new double[ORBIT][ORBIT];
            for (int from = CENTRE - 12; from <= CENTRE + 12; from++) {
                if (Double.isFinite(orbit.energies()[from])) {
                    double[] chances = transitionsFrom(orbit, from, leastDepth);
                    assertThat(Arrays.stream(chances).sum()).isCloseTo(1, within(1e-12));
                    Vectors.addScaled(flow[from], Math.exp(-orbit.energies()[from]), chances);
                }
            }
            for (int from = CENTRE - 12; from <= CENTRE + 12; from++) {
                for (int to = from + 1; to <= CENTRE + 12; to++) {
                    assertThat(flow[from][to])
                            .as("orbit %d, %d to %d", seed, from, to)
                            .isCloseTo(flow[to][from], within(1e-12));
                    longMoves += to - from >= 4 && flow[from][to] > 0 ? 1 : 0;
                }
            }
        }
        assertThat(longMoves).as("moves that need the deepest doubling").isGreaterThan(100);
    }

    @Test
    void turnsAreThoseOfThePlainRecursiveDefinition() {
        int foundByTheExtraChecksAlone = 0;
        for (long seed = 0; seed < 3000; seed++) {
            double[][] momenta = Orbit.random(seed).momenta();
            UTurns turns = new UTurns(2);
            turns.startSubtree(4, momenta[0]);
            boolean turned = false;
            for (int last = 0; last < 16 && !turned; last++) {
                boolean whole = false;
                boolean extra = false;
                for (int size = 2; (last + 1) % size == 0; size *= 2) {
                    int first = last + 1 - size;
                    int middle = first + size / 2;
                    whole |= spanTurns(momenta, first, last);
                    extra |= spanTurns(momenta, first, middle) || spanTurns(momenta, middle - 1, last);
                }
                turned = turns.turnsAt(last, momenta[last]);
                assertThat(turned).isEqualTo(whole || extra);
                foundByTheExtraChecksAlone += extra && !whole ? 1 : 0;
            }
        }
        assertThat(foundByTheExtraChecksAlone).isPositive();
    }

    private static boolean spanTurns(double[][] momenta, int first, int last) {
        double[] sum = new double[2];
        for (int i = first; i <= last; i++) {
            Vectors.addScaled(sum, 1, momenta[i]);
        }
        return Vectors.dot(sum, momenta[first]) <= 0 || Vectors.dot(sum, momenta[last]) <= 0;
    }
}
