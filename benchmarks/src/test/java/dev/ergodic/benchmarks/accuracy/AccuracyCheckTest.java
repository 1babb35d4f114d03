package dev.ergodic.benchmarks.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.benchmarks.posteriors.Posterior;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Right draws fail with probability below 3e-5; each kind of wrong ones is over 10 errors off. */
class AccuracyCheckTest {
    private static final double Q95 = 1.6448536;
    private static final List<ReferenceVariable> NORMAL =
            List.of(new ReferenceVariable("x", 0, 1, -Q95, Q95, 0.005, 0.004, false));
    private static final List<ReferenceVariable> BY_QUANTILES =
            List.of(new ReferenceVariable("x", 0, 1, -Q95, Q95, 0.005, 0.004, true));

    private static Function<String, double[][]> draws(double sd, double... chainMeans) {
        Random random = new Random(1);
        double[][] chains = Arrays.stream(chainMeans)
                .mapToObj(mean -> DoubleStream.generate(() -> mean + sd * random.nextGaussian())
                        .limit(4000)
                        .toArray())
                .toArray(double[][]::new);
        return name -> chains;
    }

    @Test
    void rightDrawsPass() {
        assertThat(AccuracyCheck.of(NORMAL, draws(1, 0, 0, 0, 0)).failures()).isEmpty();
        assertThat(AccuracyCheck.of(BY_QUANTILES, draws(1, 0, 0, 0, 0)).failures())
                .isEmpty();
    }

    @Test
    void aShiftedMeanFails() {
        Function<String, double[][]> shifted = draws(1, 0.1, 0.1, 0.1, 0.1);
        assertThat(AccuracyCheck.of(NORMAL, shifted).failures())
                .singleElement()
                .asString()
                .contains("mean of x");
        assertThat(AccuracyCheck.ofMeans(NORMAL, shifted).passed()).isFalse();
    }

    @Test
    void aWrongSpreadFails() {
        assertThat(AccuracyCheck.of(NORMAL, draws(1.1, 0, 0, 0, 0)).failures())
                .singleElement()
                .asString()
                .contains("sd of x");
        assertThat(AccuracyCheck.of(BY_QUANTILES, draws(0.8, 0, 0, 0, 0)).failures())
                .hasSize(2)
                .allMatch(failure -> failure.contains("share of x"));
    }

    @Test
    void stuckChainsFailThoughTheirErrorsAreWide() {
        assertThat(AccuracyCheck.of(NORMAL, draws(0.1, -0.5, -0.5, 1.5, 1.5)).failures())
                .anyMatch(failure -> failure.contains("R-hat"))
                .anyMatch(failure -> failure.contains("bulk ESS"))
                .anyMatch(failure -> failure.contains("standard deviations off"));
    }

    @Test
    void constantDrawsFail() {
        assertThat(AccuracyCheck.of(NORMAL, draws(0, 0, 0, 0, 0)).passed()).isFalse();
    }

    @Test
    void referencesAreIndexedFromZeroAndMarkHeavyTails() throws IOException {
        List<ReferenceVariable> irt = ReferenceVariable.of(Posterior.named("irt"));
        assertThat(irt)
                .extracting(ReferenceVariable::name)
                .hasSize(144)
                .contains("theta[0]", "theta[99]")
                .doesNotContain("theta[100]");
        assertThat(irt)
                .filteredOn(ReferenceVariable::heavyTailed)
                .hasSize(20)
                .allMatch(variable -> variable.name().startsWith("a["));
    }
}
