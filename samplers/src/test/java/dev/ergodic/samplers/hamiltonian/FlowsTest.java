package dev.ergodic.samplers.hamiltonian;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.internal.Spectrum;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks the integrators exactly, on a density whose Hessian is indefinite and whose metric is dense. */
class FlowsTest {
    private static final double[] SLOPES = {0.7, -0.4, 0.5};
    private static final Tuning TUNING =
            new Tuning(1, Metrics.ofCovariance(new double[][] {{2, 0.5, 0}, {0.5, 1, -0.3}, {0, -0.3, 0.6}}));

    /** log p = −Σ x⁴/12 + 2·sin(a·x). */
    private static final class Rippled implements ThirdOrderLogDensity {
        @Override
        public int dimension() {
            return SLOPES.length;
        }

        @Override
        public double logDensity(double[] x) {
            return 2 * Math.sin(Vectors.dot(SLOPES, x))
                    - Arrays.stream(x).map(v -> v * v * v * v / 12).sum();
        }

        @Override
        public double logDensityAndGradient(double[] x, double[] gradient) {
            Arrays.setAll(gradient, i -> 2 * SLOPES[i] * Math.cos(Vectors.dot(SLOPES, x)) - x[i] * x[i] * x[i] / 3);
            return logDensity(x);
        }

        @Override
        public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
            for (int i = 0; i < x.length; i++) {
                double factor = -2 * SLOPES[i] * Math.sin(Vectors.dot(SLOPES, x));
                Arrays.setAll(hessian[i], j -> factor * SLOPES[j]);
                hessian[i][i] -= x[i] * x[i];
            }
            return logDensityAndGradient(x, gradient);
        }

        @Override
        public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
            double along = IntStream.range(0, x.length)
                    .mapToDouble(i -> SLOPES[i] * Vectors.dot(weights[i], SLOPES))
                    .sum();
            Arrays.setAll(
                    result, k -> -2 * along * SLOPES[k] * Math.cos(Vectors.dot(SLOPES, x)) - 2 * x[k] * weights[k][k]);
        }
    }

    static Stream<Flow> flows() {
        return Stream.of(
                new Leapfrog(new Rippled(), TUNING),
                new IsokineticFlow(new Rippled(), TUNING),
                new GeneralisedLeapfrog(new Rippled(), TUNING, 1.5));
    }

    private static PhasePoint launch(Flow flow, double[] start, long seed) {
        PhasePoint state = new PhasePoint(start.length);
        flow.launch(new Point(start), new KeyedRandom(seed), state);
        return state;
    }

    private static double largestEnergyError(Flow flow, double[] start, int steps) {
        PhasePoint state = launch(flow, start, 1);
        double startEnergy = state.energy();
        double largest = 0;
        for (int i = 0; i < steps; i++) {
            flow.step(state, 2.0 / steps);
            assertThat(flow.blocked()).isFalse();
            largest = Math.max(largest, Math.abs(state.energy() - startEnergy));
        }
        return largest;
    }

    /** A wrong force leaves an error that does not shrink. At the origin, all curvatures are zero and so coincide. */
    @ParameterizedTest
    @MethodSource("flows")
    void theEnergyErrorFallsAsTheSquareOfTheStep(Flow flow) {
        for (double[] start : new double[][] {{0, 0, 0}, {-1, 0.5, -0.3}}) {
            assertThat(largestEnergyError(flow, start, 100) / largestEnergyError(flow, start, 400))
                    .isBetween(15.0, 17.0);
        }
    }

    @Test
    void everyStepThatIsNotBlockedCanBeRetraced() {
        for (Flow flow : List.of(
                new GeneralisedLeapfrog(new Rippled(), TUNING, 1.5),
                new HalvingFlow(new Rippled(), TUNING, new HalvingFlow.Rule(10, 0.1, true)),
                new HalvingFlow(new Rippled(), TUNING, new HalvingFlow.Rule(1, 0.1, false)))) {
            int blocked = 0;
            for (int seed = 0; seed < 300; seed++) {
                double[] start = new double[3];
                Variates.normals(new KeyedRandom(-1 - seed), start);
                PhasePoint state = launch(flow, start, seed);
                double[] momentum = state.momentum.clone();
                flow.step(state, 1);
                if (flow.blocked()) {
                    blocked++;
                } else {
                    flow.step(state, -1);
                    assertThat(flow.blocked()).isFalse();
                    assertThat(state.position).containsExactly(start, within(1e-6));
                    assertThat(state.momentum).containsExactly(momentum, within(1e-6));
                }
            }
            assertThat(blocked).isBetween(10, 290);
        }
    }

    @Test
    void eigenpairsRebuildTheirMatrixWhateverCameBefore() {
        KeyedRandom random = new KeyedRandom(1);
        for (int size = 1; size <= 12; size++) {
            Spectrum eigen = new Spectrum(size);
            // Low ranks repeat the eigenvalue 0, and rank 0 has no other.
            for (int rank = size; rank >= 0; rank--) {
                double[][] matrix = new double[size][size];
                double[] vector = new double[size];
                for (int k = 0; k < rank; k++) {
                    Variates.normals(random, vector);
                    addOuterProduct(matrix, k % 2 == 0 ? 1 : -1, vector);
                }
                assertThat(eigen.decompose(matrix)).isTrue();
                for (int k = 0; k < size; k++) {
                    addOuterProduct(matrix, -eigen.values()[k], eigen.vectors()[k]);
                    assertThat(Vectors.dot(eigen.vectors()[k], eigen.vectors()[0]))
                            .isCloseTo(k == 0 ? 1 : 0, within(1e-12));
                }
                for (double[] residual : matrix) {
                    assertThat(residual).containsExactly(new double[size], within(1e-11));
                }
            }
        }
    }

    private static void addOuterProduct(double[][] matrix, double factor, double[] vector) {
        for (int i = 0; i < vector.length; i++) {
            Vectors.addScaled(matrix[i], factor * vector[i], vector);
        }
    }
}
