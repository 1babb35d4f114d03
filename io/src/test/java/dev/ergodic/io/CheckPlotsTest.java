package dev.ergodic.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Variates;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.RankCalibration;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckPlotsTest {
    private static Predictions simulated(DoubleUnaryOperator ofNormal, boolean withData) {
        IntFunction<double[]> replica = draw -> {
            KeyedRandom random = new KeyedRandom(draw);
            return IntStream.range(0, 80)
                    .mapToDouble(_ -> ofNormal.applyAsDouble(Variates.normal(random)))
                    .toArray();
        };
        List<String> elements =
                IntStream.range(0, 80).mapToObj(i -> "y[" + i + "]").toList();
        return new Predictions(
                List.of(new Predictions.Quantity("y", elements, withData ? replica.apply(-1) : null, () -> replica)),
                400);
    }

    @Test
    void dataAreShownOnlyWhereThereAreAny() {
        for (boolean withData : new boolean[] {true, false}) {
            Predictions predictions = simulated(z -> z, withData);
            assertThat(List.of(
                            CheckPlots.distribution(predictions, "y"),
                            CheckPlots.intervals(predictions, "y"),
                            CheckPlots.statistic(
                                    predictions,
                                    "y",
                                    "sum",
                                    y -> Arrays.stream(y).sum())))
                    .allMatch(chart -> chart.svg().contains(">data<") == withData);
        }
    }

    @Test
    void countsConstantsAndHeavyTailsCanBeDrawn() {
        List<DoubleUnaryOperator> laws = List.of(z -> Math.floor(z * z), _ -> 0.5, _ -> 3, z -> Math.exp(9 * z));
        assertThat(laws)
                .allSatisfy(law -> assertThat(CheckPlots.distribution(simulated(law, true), "y")
                                .svg())
                        .contains("90% of replicas")
                        .doesNotContain("NaN"));
    }

    @Test
    void aPredictorOfTheWrongLengthIsRefused() {
        assertThatThrownBy(() -> CheckPlots.intervals(simulated(z -> z, true), "y", "x", new double[3]))
                .hasMessage("\"y\" has 80 elements, but x has 3");
    }

    @Test
    void unreliableObservationsAndUnevenRanksAreMarked() {
        KeyedRandom random = new KeyedRandom(1);
        double[][] logLikelihood = IntStream.range(0, 1000)
                .mapToObj(_ -> new double[] {-0.1 * Variates.exponential(random), -3 * Variates.exponential(random)})
                .toArray(double[][]::new);

        assertThat(CheckPlots.paretoK(Loo.of(logLikelihood)).svg()).contains("unreliable");
        assertThat(CheckPlots.ranks(RankCalibration.of(new int[20]), "mu").svg())
                .contains("rank of the true mu", "e-");
    }
}
