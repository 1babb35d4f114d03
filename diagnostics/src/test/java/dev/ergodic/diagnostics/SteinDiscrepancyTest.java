package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import org.junit.jupiter.api.Test;

class SteinDiscrepancyTest {
    private static SteinDiscrepancy againstStandardNormal(double[][] points) {
        return SteinDiscrepancy.of(
                points,
                Arrays.stream(points)
                        .map(x -> Arrays.stream(x).map(v -> -v).toArray())
                        .toArray(double[][]::new));
    }

    @Test
    void exactDrawsHaveTheStatedMeanSquare() {
        // The terms between distinct exact draws have mean 0 only if every part of the Stein kernel is right.
        Random random = new Random(1);
        int runs = 4000;
        double sum = 0;
        double squares = 0;
        for (int run = 0; run < runs; run++) {
            double[][] points = new double[10][3];
            Arrays.stream(points).forEach(x -> Arrays.setAll(x, _ -> random.nextGaussian()));
            SteinDiscrepancy found = againstStandardNormal(points);
            double excess = Math.pow(found.value(), 2) - Math.pow(found.ofIndependentDraws(), 2);
            sum += excess;
            squares += excess * excess;
        }
        // Five standard errors: a false alarm in one run in a million.
        assertThat(Math.abs(sum)).isLessThan(5 * Math.sqrt(squares));
    }

    @Test
    void aShiftIsSeen() {
        Random random = new Random(1);
        double[][] points = new double[500][3];
        Arrays.stream(points).forEach(x -> Arrays.setAll(x, _ -> 0.5 + random.nextGaussian()));
        SteinDiscrepancy found = againstStandardNormal(points);
        assertThat(found.value()).isGreaterThan(3 * found.ofIndependentDraws());
    }

    @Test
    void mismatchedShapesAreRefused() {
        assertThatThrownBy(() -> SteinDiscrepancy.of(new double[2][2], new double[2][3]))
                .hasMessageContaining("2 coordinates");
    }

    @Test
    void theKernelIsSteinsOperatorAppliedToEachArgument() {
        double h = 1e-4;
        DoubleBinaryOperator base = (x, y) -> 1 / Math.sqrt(1 + (x - y) * (x - y));
        DoubleBinaryOperator once = (x, y) ->
                (base.applyAsDouble(x + h, y) - base.applyAsDouble(x - h, y)) / (2 * h) - x * base.applyAsDouble(x, y);
        DoubleBinaryOperator twice = (x, y) ->
                (once.applyAsDouble(x, y + h) - once.applyAsDouble(x, y - h)) / (2 * h) - y * once.applyAsDouble(x, y);
        double alone = twice.applyAsDouble(0.4, 0.4) + twice.applyAsDouble(1.7, 1.7);
        SteinDiscrepancy found = againstStandardNormal(new double[][] {{0.4}, {1.7}});
        assertThat(found.value()).isCloseTo(Math.sqrt(alone + 2 * twice.applyAsDouble(0.4, 1.7)) / 2, within(1e-6));
        assertThat(found.ofIndependentDraws()).isCloseTo(Math.sqrt(alone) / 2, within(1e-6));
    }
}
