package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PointwiseLogLikelihoodTest {
    /** Hands its observations over out of order, on several threads, and spoils each array afterwards. */
    private record Shuffled(int drawCount, int observationCount) implements PointwiseLogLikelihood {
        @Override
        public int chainCount() {
            return 0;
        }

        @Override
        public String name(int observation) {
            return "y";
        }

        @Override
        public void forEach(ObjIntConsumer<double[]> action) {
            IntStream.range(0, observationCount).parallel().forEach(i -> {
                int observation = i * 7 % observationCount;
                double[] draws = column(observation);
                action.accept(draws, observation);
                Arrays.fill(draws, Double.NaN);
            });
        }

        double[] column(int observation) {
            return new SplittableRandom(observation).doubles(drawCount).toArray();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 15, 16, 17, 1000})
    void theTableHoldsEveryValueInItsPlace(int observations) {
        Shuffled source = new Shuffled(23, observations);
        double[][] table = source.toArray();
        for (int i = 0; i < observations; i++) {
            int observation = i;
            assertThat(Arrays.stream(table).mapToDouble(row -> row[observation]).toArray())
                    .containsExactly(source.column(i));
        }
        assertThat(PointwiseLogLikelihood.of(table).toArray()).isDeepEqualTo(table);
    }
}
