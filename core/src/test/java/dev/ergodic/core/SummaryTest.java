package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.diagnostics.Ess;
import dev.ergodic.diagnostics.Mcse;
import dev.ergodic.diagnostics.Rhat;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SummaryTest {
    private final Random random = new Random(1);

    private double[][] chains(int length, double rho) {
        double[][] draws = new double[4][length];
        for (double[] chain : draws) {
            for (int i = 0; i < length; i++) {
                double noise = Variates.normal(random::nextLong);
                chain[i] = i == 0 ? noise : rho * chain[i - 1] + Math.sqrt(1 - rho * rho) * noise;
            }
        }
        return draws;
    }

    private static double[][] map(double[][] chains, DoubleUnaryOperator function) {
        return Arrays.stream(chains)
                .map(c -> Arrays.stream(c).map(function).toArray())
                .toArray(double[][]::new);
    }

    private static Summary summary(double[][]... variables) {
        return Summary.ofChains(
                IntStream.range(0, variables.length)
                        .mapToObj(i -> "x[" + i + "]")
                        .toList(),
                variables);
    }

    private static void assertFails(Summary summary, String... findings) {
        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).contains("NOT CONVERGED").contains(findings);
    }

    private long falseAlarms(int fits, int variables, double rho) {
        return Stream.generate(() -> summary(Stream.generate(() -> chains(1000, rho))
                        .limit(variables)
                        .toArray(double[][][]::new)))
                .limit(fits)
                .filter(summary -> !summary.converged())
                .count();
    }

    @Test
    void reportsTheDiagnosticsOfEachVariable() {
        double[][] x = chains(1000, 0.3);
        Summary summary = summary(chains(1000, 0), x);
        VariableSummary v = summary.get("x[1]");
        assertThat(summary.problems()).isEmpty();
        assertThat(summary.toString()).contains("Converged: 4 chains of 1000 draws.");
        assertThat(List.of(v.essBulk(), v.essTail(), v.rhat(), v.mcseMean(), v.mcseSd()))
                .containsExactly(Ess.bulk(x), Ess.tail(x), Rhat.of(x), Mcse.mean(x), Mcse.sd(x));
        assertThat(v.quantiles(0.05, 0.5, 0.95)).containsExactly(v.q5(), v.median(), v.q95());
        assertThat(v.mean()).isCloseTo(0, within(4.5 * v.mcseMean()));
        assertThat(v.sd()).isCloseTo(1, within(4.5 * v.mcseSd()));
    }

    @Test
    void healthyFitsSeldomFail() {
        // At ESS 700 a fixed bound of 1.01 fails one in eight. At the intended 1%, 12 of 200 has chance 1e-6.
        assertThat(falseAlarms(200, 2, 0.7)).isLessThan(12);
    }

    @Test
    @Tag("slow")
    void healthyFitsWithManyVariablesSeldomFail() {
        // A fixed bound of 1.01 fails nearly all of these. At the intended 1%, 4 of 20 has chance 4e-5.
        assertThat(falseAlarms(20, 1000, 0.62)).isLessThan(4);
    }

    @Test
    void stuckDiffersFromConstantByConstruction() {
        double[][] x = chains(1000, 0);
        Arrays.fill(x[2], 0);
        assertFails(summary(x), "Chain 2 is stuck");
        assertFails(summary(chains(1000, 0), x), "x[1] is stuck");

        double[][][] withConstant = {chains(1000, 0), map(x, _ -> 0.1)};
        assertFails(summary(withConstant), "x[1] is stuck");
        assertThat(Summary.ofChains(List.of("a", "b"), withConstant, v -> v == 1, List.of())
                        .problems())
                .isEmpty();
    }

    @Test
    void indicatorsPassEvenWhenRare() {
        double[][] x = chains(1000, 0);
        double[][] rare = new double[4][1000];
        rare[0][17] = 1;
        rare[3][600] = 1;
        assertThat(summary(x, map(x, value -> value > 0 ? 1 : 0), rare).problems())
                .isEmpty();
    }

    @Test
    void copiesFailEvenFromDifferentStarts() {
        double[][] x = chains(1000, 0);
        System.arraycopy(x[1], 20, x[3], 20, 980);
        assertFails(summary(x), "3 repeats 1");
        assertFails(summary(new double[][] {x[0], x[0], x[0], x[0]}), "duplicates");
    }

    @Test
    void poorMixingComesWithAdvice() {
        double[][] x = chains(1000, 0);
        Arrays.setAll(x[0], i -> x[0][i] + 0.6);
        assertFails(summary(chains(1000, 0), x), "R-hat is too high for x[1]", "modes");
        assertFails(summary(chains(1000, 0.95)), "below 400 for x[0]", "draws");
    }

    @Test
    void hugeValuesAreImproperOnlyWhenTheyRunOff() {
        assertFails(summary(map(chains(1000, 0.9999), value -> 1e20 * value)), "huge values: x[0] may be improper");
        assertThat(summary(map(chains(1000, 0), value -> 1e20 * value)).problems())
                .isEmpty();
    }

    @Test
    void nonFiniteOrMissingDrawsFail() {
        double[][] x = chains(1000, 0);
        x[1][5] = Double.NaN;
        assertFails(summary(x), "x[0] are NaN or infinite");
        assertFails(summary(new double[4][0]), "no draws");
        assertFails(summary(new double[0][0]), "no draws");
        for (int length = 1; length < 20; length++) {
            assertFails(summary(chains(length, 0)), "draw");
        }
    }

    @Test
    void problemsOfTheRunCountByTheirSeverity() {
        double[][][] x = {chains(1000, 0)};
        Function<Problem, Summary> with = problem -> Summary.ofChains(List.of("x"), x, _ -> false, List.of(problem));
        assertFails(with.apply(Problem.failure("It diverged", "Take care")), "It diverged. Take care.");
        assertThat(with.apply(Problem.warning("Slow.", "Wait.")).converged()).isTrue();
        Summary biased = with.apply(Problem.approximation("Biased.", "Shrink the step."));
        assertThat(biased.approximate()).isTrue();
        assertThat(biased.toString()).contains("Converged, but APPROXIMATE", "Shrink the step.");
    }

    @Test
    void manyVariablesPrintBrieflyAndShowTheWorst() {
        double[][][] values = IntStream.range(0, 300)
                .mapToObj(i -> chains(100, i == 177 ? 0.999 : 0))
                .toArray(double[][][]::new);
        List<String> names = IntStream.range(0, 300)
                .mapToObj(i -> i == 299 ? "tau" : "z[" + i + "]")
                .toList();
        Summary summary = Summary.ofChains(names, values);
        assertThat(summary.toString().lines()).hasSizeLessThan(35);
        assertFails(summary, "\nz[177] ", "\ntau ");
        assertThat(summary.toFullString().lines()).hasSizeGreaterThan(300);
        assertThatThrownBy(() -> summary.get("Z")).hasMessageContaining("did you mean z[0] to z[298]?");
        assertThatThrownBy(() -> summary.get("mu")).hasMessageContaining("z[0] to z[298], tau");
    }

    @Test
    void printsTheDigitsThatMatterInAnyLocale() {
        double[][] x = {{0, 0.25, 0.5}};
        Locale before = Locale.getDefault();
        try {
            Locale.setDefault(Locale.forLanguageTag("ar-EG"));
            assertThat(summary(x, map(x, v -> v + 3e9), map(x, v -> v * 1e-12)).toString())
                    .contains(" 0.250 ", " 3000000000.250 ", " 2.50e-13 ");
        } finally {
            Locale.setDefault(before);
        }
    }
}
