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

        /** Returns the weights of a span of states, and zero elsewhere. */
        double[] weights(int first, int size) {
            double[] weights = new double[ORBIT];
            Arrays.setAll(weights, i -> i >= first && i < first + size ? Math.exp(-energies[i]) : 0);
            return weights;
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

    /** Detailed balance would also hold for a tree that moved less often, or that stopped at the wrong time. */
    @Test
    void transitionsAreThoseOfThePlainRecursiveDefinition() {
        for (long seed = 0; seed < 200; seed++) {
            Orbit orbit = Orbit.random(seed);
            orbit.energies()[CENTRE] = 0.3;
            double[] start = new double[ORBIT];
            start[CENTRE] = 1;
            assertThat(transitionsFrom(orbit, CENTRE, 0))
                    .as("orbit %d", seed)
                    .containsExactly(afterDoubling(orbit, CENTRE, 1, start), within(1e-12));
        }
    }

    /** Returns the chances of each state in the end, given those within the trajectory so far. */
    private static double[] afterDoubling(Orbit orbit, int first, int size, double[] chances) {
        if (size == 1 << MAX_DEPTH || turnsWithin(orbit.momenta(), first, size)) {
            return chances;
        }
        double[] mean = new double[ORBIT];
        for (int added : new int[] {first - size, first + size}) {
            double[] weights = orbit.weights(added, size);
            double[] next = chances.clone();
            if (Arrays.stream(weights).filter(w -> w > 0).count() == size
                    && !turnsWithin(orbit.momenta(), added, size)) {
                double weight = Arrays.stream(weights).sum();
                double move = Math.min(
                        1, weight / Arrays.stream(orbit.weights(first, size)).sum());
                double[] moved = new double[ORBIT];
                Arrays.setAll(moved, i -> (1 - move) * chances[i] + move * weights[i] / weight);
                next = afterDoubling(orbit, Math.min(first, added), 2 * size, moved);
            }
            Vectors.addScaled(mean, 0.5, next);
        }
        return mean;
    }

    private static boolean turnsWithin(double[][] momenta, int first, int size) {
        int middle = first + size / 2;
        int last = first + size - 1;
        return size > 1
                && (turnsWithin(momenta, first, size / 2)
                        || turnsWithin(momenta, middle, size / 2)
                        || spanTurns(momenta, first, last)
                        || spanTurns(momenta, first, middle)
                        || spanTurns(momenta, middle - 1, last));
    }

    /** How a trajectory ends that goes straight ahead through some energies, and takes every state that it can. */
    private record Straight(int chosen, boolean ended, Stats stats) {
        static Straight through(double... energies) {
            double[][] momenta = new double[energies.length][];
            Arrays.fill(momenta, new double[] {1, 0});
            Orbit orbit = new Orbit(momenta, energies);
            TrajectoryTree tree = new TrajectoryTree(2, new TrajectoryTree.Dynamics() {
                private boolean offTheOrbit;

                @Override
                public void step(PhasePoint state, double size) {
                    int index = (int) (state.position[0] + size);
                    offTheOrbit = index >= energies.length;
                    orbit.place(state, Math.min(index, energies.length - 1));
                }

                @Override
                public boolean blocked() {
                    return offTheOrbit;
                }
            });
            orbit.place(tree.start(), 0);
            Point point = new Point(tree.start().position);
            Stats stats = new Stats();
            boolean ended = tree.grow(1, 0, 2, chance -> chance > 0, point, stats);
            return new Straight((int) point.position()[0], ended, stats);
        }
    }

    @Test
    void acceptanceIsTheMeanOverTheStepsOfTheirMetropolisChance() {
        Straight path = Straight.through(5, 6, 3, 5.5);
        assertThat(path.stats().acceptance()).isCloseTo((Math.exp(-1) + 1 + Math.exp(-0.5)) / 3, within(1e-12));
        assertThat(path.stats().divergent()).isFalse();
        assertThat(path.ended()).as("the depth limit cut it short").isFalse();
    }

    @Test
    void aDivergentOrBlockedSubtreeEndsTheTrajectoryAndIsNeverChosen() {
        Straight diverged = Straight.through(-5000, -5000, -5000, -3000);
        assertThat(diverged.stats().divergent()).isTrue();
        Straight blocked = Straight.through(0, 0, 0);
        assertThat(blocked.stats().divergent()).isFalse();
        assertThat(List.of(diverged, blocked)).allMatch(path -> path.ended() && path.chosen() == 1);
    }

    @Test
    void aSteepFallInEnergyOverflowsNoWeight() {
        assertThat(Straight.through(0, -900, -1800, -2700).chosen()).isEqualTo(3);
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
