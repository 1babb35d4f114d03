package dev.ergodic.examples.howto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Mode;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.diagnostics.ModelComparison;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.approximate.PosteriorMode;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Monte Carlo bounds are five standard errors or more: a false alarm in under 1e-4 of seeds. */
class HowToTest {
    private static final String[] NONE = {};

    private final PrintStream console = System.out;
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

    @BeforeEach
    void capture() {
        System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
    }

    @AfterEach
    void everyFitHasConverged() {
        System.setOut(console);
        assertThat(printed.toString(StandardCharsets.UTF_8))
                .contains("Converged")
                .doesNotContain("NOT ");
    }

    @Test
    void theAbTestAgreesWithTheConjugateAnswer() {
        AbTest.main(NONE);

        BetaDistribution a = BetaDistribution.of(55, 1147);
        BetaDistribution b = BetaDistribution.of(74, 1108);
        double exact = IntStream.range(0, 1000)
                .mapToDouble(i -> b.density(i / 5000.0) * a.cumulativeProbability(i / 5000.0) / 5000)
                .sum();
        assertThat(AbTest.probabilityThatBIsBetter(AbTest.fit(1200, 54, 1180, 73)))
                .isCloseTo(exact, within(5 * Math.sqrt(exact * (1 - exact) / 2000)));
    }

    @Test
    void rentsRiseWithAreaAndAreLessCertainInANewDistrict(@TempDir Path folder) throws IOException {
        Path picture = folder.resolve("rents.png");
        RentRegression.main(new String[] {"data/rents.csv", picture.toString()});
        Predictions offers = RentRegression.run(Path.of("data/rents.csv"), picture);

        VariableSummary small = offers.get("rent[0]");
        VariableSummary elsewhere = offers.get("rentElsewhere");
        assertThat(offers.get("rent[1]").median() / small.median()).isCloseTo(Math.pow(2, 0.8), withinPercentage(15));
        assertThat(elsewhere.q95() / elsewhere.q5()).isGreaterThan(1.1 * small.q95() / small.q5());
        assertThat(picture).isNotEmptyFile();
    }

    /** The maximum of this likelihood is at shape 1.366 and effect 1.267, and the priors are weak. */
    @Test
    void censoredTimesGiveTheKnownEstimates() {
        Survival.main(NONE);

        Mode mode = Sampling.of(Survival.model())
                .using(PosteriorMode.defaults())
                .seed(1)
                .run();
        assertThat(mode.value("shape")).isCloseTo(1.366, within(0.03));
        assertThat(mode.value("effect")).isCloseTo(1.267, within(0.05));
    }

    @Test
    void theForecastFollowsTheRecurrence() {
        Forecast.main(NONE);

        Model model = Forecast.model(Forecast.DEMAND, 6);
        Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
        double[] level = fit.pooled("level");
        double[] persistence = fit.pooled("persistence");
        double last = Forecast.DEMAND[Forecast.DEMAND.length - 1];
        double expected = IntStream.range(0, level.length)
                .mapToDouble(i -> level[i] + Math.pow(persistence[i], 6) * (last - level[i]))
                .average()
                .orElseThrow();
        VariableSummary sixth = model.predict(fit).get("ahead[5]");
        assertThat(sixth.mean()).isCloseTo(expected, within(5 * sixth.sd() / Math.sqrt(level.length)));
    }

    @Test
    void theModelThatMadeTheCountsWins() {
        CompareModels.main(NONE);

        ModelComparison.Ranked loser = CompareModels.compare().ranking().get(1);
        assertThat(loser.name()).isEqualTo("steady");
        assertThat(loser.difference()).isLessThan(-2 * loser.differenceError());
    }
}
