package dev.ergodic.examples.tour;

import static dev.ergodic.examples.tour.Experiments.assertWithin;
import static dev.ergodic.examples.tour.Experiments.assertWithinPercent;
import static dev.ergodic.examples.tour.Experiments.tables;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** See {@link Experiments} for the false-alarm rate. */
class MarkovChainChaptersTest {
    @Test
    void aRandomWalkPaysLinearly() {
        Table table = tables(RandomWalkScaling.CHAPTER).getFirst();
        assertWithin(table, "acceptance", 0.02, .446, .357, .300, .269, .253, .240, .239, .237, .235);
        for (int d : Efficiency.DIMENSIONS) {
            assertThat(table.get(d, "random walk") > table.get(d, "importance sampling"))
                    .as("the walk wins at d = %d", d)
                    .isEqualTo(d >= 32);
            if (d >= 16) {
                assertThat(table.get(d, "times d")).isBetween(0.28, 0.39);
            }
        }
    }

    @Test
    void gradientsScaleBetter() {
        List<Table> tables = tables(GradientScaling.CHAPTER);
        Table table = tables.getFirst();
        assertWithinPercent(table, "random walk", 2, 25, 75, 40, 20.3, 10.4, 5.3, 2.56, 1.32);
        assertWithinPercent(table, "MALA", 2, 25, 433, 309, 226, 165, 123, 92, 70);
        assertWithinPercent(table, "HMC", 2, 25, 354, 490, 311, 201, 217, 145, 136);
        assertWithin(tables.get(1), "slope", 0.06, -0.976, -0.437, -0.292);
        for (int d = 8; d <= 256; d *= 2) {
            assertThat(table.get(d, "MALA"))
                    .isGreaterThan(table.get(d, "random walk"))
                    .isLessThan(table.get(d, "HMC"));
            if (d >= 32) {
                assertThat(table.get(d, "MALA acceptance")).isCloseTo(0.575, within(0.035));
            }
        }
    }

    @Test
    @Tag("slow")
    void hmcDependsOnItsSettingsMoreThanAaps() {
        List<Table> tables = tables(StepSizes.CHAPTER);
        assertWithin(tables.get(1), "HMC, L = 20", 0.015, .994, .977, .944, .903, .832, .739, .624, .504, .379, .172);
        assertWithin(tables.get(1), "AAPS, K = 8", 0.015, .779, .780, .779, .775, .750, .704, .628, .523, .402, .172);
        Table table = tables.getFirst();
        assertThat(table.get(0.2, "HMC, L = 20"))
                .isGreaterThan(2 * table.get(0.1, "HMC, L = 20"))
                .isGreaterThan(5 * table.get(0.6, "HMC, L = 20"));
        assertThat(bestOverWorst(table, "HMC, L = ", 5, 10, 20, 37)).isGreaterThan(2.5);
        assertThat(bestOverWorst(table, "AAPS, K = ", 2, 4, 8)).isLessThan(2.2);
    }

    private static double bestOverWorst(Table table, String method, int... settings) {
        double[] sorted = Arrays.stream(settings)
                .mapToDouble(setting -> table.get(0.2, method + setting))
                .sorted()
                .toArray();
        return sorted[sorted.length - 1] / sorted[0];
    }

    @Test
    void onlyRiemannianHmcEntersTheNeck() {
        Table table = tables(FunnelNeck.CHAPTER).getFirst();
        assertThat(table.get("HMC", "lowest y")).isGreaterThan(-5.5);
        assertThat(table.get("HMC", "divergences")).isPositive();
        assertThat(table.get("Riemannian HMC", "lowest y")).isLessThan(-6);
        assertThat(table.get("Riemannian HMC", "share below −4")).isBetween(0.008, 0.04);
        assertThat(table.get("Riemannian HMC", "acceptance")).isGreaterThan(0.98);
    }

    @Test
    void onlyTemperingCrossesBetweenDistantModes() {
        Table table = tables(TwoModes.CHAPTER).getFirst();
        assertWithin(table, "tempering: share of x > 0", 0.09, 0.5, 0.5, 0.5, 0.5);
        assertThat(table.get(1, "walk: share of x > 0")).isCloseTo(0.5, within(0.09));
        assertThat(table.get(4, "walks of 20 that never cross")).isGreaterThanOrEqualTo(17);
    }

    @Test
    void minibatchBiasGrowsWithTheStep() {
        Table table = tables(MinibatchBias.CHAPTER).getFirst();
        assertWithinPercent(table, "SGLD", 0, 6, 1.508, 2.542, 6.349, 19.16, 113.3);
        assertWithinPercent(table, "SGLD, CV", 0, 6, 1.006, 1.017, 1.058, 1.198, 2.222);
        assertWithinPercent(table, "Zig-Zag", 0, 15, 1.05, 1.14, 1.43, 2.28, 5.5);
        assertWithinPercent(table, "Zig-Zag, CV", 0, 15, 1.005, 1.007, 1.045, 1.14, 1.48);
        assertWithinPercent(table, "bouncy particle", 0, 15, 1.07, 1.23, 1.87, 3.52, 7.7);
        assertWithinPercent(table, "bouncy particle, CV", 0, 15, 1.015, 1.04, 1.13, 1.41, 2.12);
        for (String variant : List.of("", ", CV")) {
            assertThat(table.get(2.0, "SGLD" + variant)).isGreaterThan(1e6);
            assertThat(table.get(2.0, "Zig-Zag" + variant)).isLessThan(20);
            assertThat(table.get(2.0, "bouncy particle" + variant)).isLessThan(20);
        }
    }

    @Test
    void theDemosFindTheirTargets() {
        List<Table> tables = tables(FirstDemos.CHAPTER);
        Table table = tables.getFirst();
        assertThat(table.column("outside the support")).containsOnly(0);
        assertThat(table.get("A, long", "acceptance")).isCloseTo(Math.PI / 4, within(0.005));
        Map.of("B", Math.PI / 16, "C", 0.729, "D", 0.596, "E", 0.497)
                .forEach((demo, rate) -> assertThat(table.get(demo + ", long", "acceptance"))
                        .as(demo)
                        .isCloseTo(rate, within(0.01)));
        for (String axis : List.of("x", "y")) {
            assertThat(table.get("A, long", "mean " + axis)).isCloseTo(0.4244, within(0.003));
            assertThat(table.get("B, long", "mean " + axis)).isCloseTo(0.4244, within(0.008));
            assertBell(table, "D, long", axis);
        }
        assertBell(table, "C, long", "x");

        Table discs = tables.get(1);
        assertThat(discs.get("E, long", "share in the small disc")).isCloseTo(1.0 / 3, within(0.04));
        assertThat(discs.get("E", "jumps")).isGreaterThanOrEqualTo(10);
        assertThat(discs.get("E, steps of 0.2", "jumps")).isZero();
    }

    private static void assertBell(Table table, String demo, String axis) {
        assertThat(table.get(demo, "mean " + axis)).isCloseTo(0, within(0.025));
        assertThat(table.get(demo, "sd " + axis)).isCloseTo(0.7071, within(0.014));
    }
}
