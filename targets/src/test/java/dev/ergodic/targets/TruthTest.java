package dev.ergodic.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.LogDensity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TruthTest {
    static Stream<KnownTarget<?>> planeOrLine() {
        return Catalogue.all().filter(target -> target.dimension() <= 2);
    }

    /** Midpoint sums over mean ± 14 sd. An indicator or an edge limits their accuracy to the order of a cell. */
    @ParameterizedTest
    @MethodSource("planeOrLine")
    void logZMomentsAndStatisticsMatchQuadrature(KnownTarget<?> target) {
        String name = target.name();
        boolean edges = name.contains("Disc");
        boolean funnel = name.equals("funnel");
        double reach =
                edges || name.equals("donut") ? 2.9 : name.equals("flower") ? 2.6 : name.equals("banana") ? 20 : 9;
        reach = name.startsWith("skewed") ? 14 : name.equals("swissRoll") ? 6 : reach;
        int d = target.dimension();
        int cells = d == 1 ? 100_000 : edges ? 1200 : 600;
        List<TestStatistic> statistics = new ArrayList<>(target.statistics());
        statistics.addAll(moments(target));
        LogDensity density = target.evaluator();
        double[] sums = new double[statistics.size()];
        double[] x = new double[d];
        double z = 0;
        for (int cell = 0; cell < Math.pow(cells, d); cell++) {
            double volume = 1;
            for (int i = d - 1; i >= 0; i--) {
                // The funnel's cells follow its width.
                double sd = funnel && i == 0 ? Math.exp(x[1] / 2 - 1) : Math.sqrt(target.variance(i));
                double width = 2 * reach * sd / cells;
                x[i] = target.mean(i) + width * ((i == 0 ? cell % cells : cell / cells) + 0.5 - cells / 2.0);
                volume *= width;
            }
            double mass = volume * Math.exp(density.logDensity(x));
            z += mass;
            for (int s = 0; mass > 1e-18 && s < sums.length; s++) {
                sums[s] += mass * statistics.get(s).at(x);
            }
        }
        double tolerance = edges ? 2e-3 : name.equals("swissRoll") ? 1e-4 : 1e-5;
        assertThat(Math.log(z)).isCloseTo(target.logZ(), within(tolerance));
        for (int s = 0; s < sums.length; s++) {
            TestStatistic statistic = statistics.get(s);
            double allowed = statistic.name().matches(".*([<>]|sector).*")
                    ? 0.06 * statistic.mean()
                    : tolerance * (1 + Math.abs(statistic.mean()));
            assertThat(sums[s] / z).as(statistic.name()).isCloseTo(statistic.mean(), within(allowed));
        }
    }

    /** Some 500 comparisons at 5.5 standard errors: a false alarm has probability 2e-5. */
    @ParameterizedTest
    @MethodSource("dev.ergodic.targets.Catalogue#all")
    void exactDrawsHaveTheTrueStatistics(KnownTarget<?> target) {
        int n = 100_000;
        double[][] draws = target.draws(n, 1);
        LogDensity density = target.evaluator();
        assertThat(Arrays.stream(draws).mapToDouble(density::logDensity).sum()).isFinite();
        List<TestStatistic> statistics = new ArrayList<>(target.statistics());
        if (!target.name().startsWith("funnel")) {
            statistics.addAll(moments(target));
        }
        for (TestStatistic statistic : statistics) {
            double sum = 0;
            double squares = 0;
            for (double[] x : draws) {
                double error = statistic.at(x) - statistic.mean();
                sum += error;
                squares += error * error;
            }
            assertThat(Math.abs(sum) / Math.sqrt(squares)).as(statistic.name()).isLessThan(5.5);
        }
    }

    @Test
    void publishedValuesAreReproduced() {
        assertThat(Targets.multimodal().logZ()).isCloseTo(1.098612, within(1e-6));
        assertThat(Targets.multimodal().covariance(0, 1)).isCloseTo(11.0 / 18, within(1e-12));
        assertThat(Targets.donut().logZ()).isCloseTo(1.660130, within(1e-6));
        assertThat(Targets.donut().statistic("r").mean()).isCloseTo(2.606346, within(1e-6));
        assertThat(Targets.flower().logZ()).isCloseTo(2.469134, within(1e-6));
        assertThat(Targets.flower().variance(0)).isCloseTo(6.51375, within(1e-6));
        assertThat(Targets.swissRoll().logZ()).isCloseTo(2.869245, within(1e-6));
        assertThat(Targets.funnel().statistic("y < -6").mean()).isCloseTo(0.003830, within(1e-6));
        assertThat(Targets.ridge().covariance(0, 1)).isCloseTo(3.8, within(1e-12));
        assertThat(Targets.quarterDisc().evaluator().logDensity(new double[2])).isZero();
    }

    @Test
    void badArgumentsAreNamed() {
        assertThatThrownBy(() -> Targets.gaussian(0)).hasMessageContaining("dimension");
        assertThatThrownBy(() -> Targets.regression(1001)).hasMessageContaining("multiple of 8");
        assertThatThrownBy(() -> Targets.correlatedGaussian(new double[2], new double[] {1, 0}, 0))
                .hasMessageContaining("sds[1]");
        assertThatThrownBy(() -> Targets.banana().statistic("r")).hasMessageContaining("residual");
    }

    private static List<TestStatistic> moments(KnownTarget<?> target) {
        List<TestStatistic> moments = new ArrayList<>();
        for (int i = 0; i < target.dimension(); i++) {
            int a = i;
            double meanA = target.mean(a);
            moments.add(new TestStatistic("mean " + a, meanA, x -> x[a]));
            for (int j = 0; j <= i; j++) {
                int b = j;
                double meanB = target.mean(b);
                moments.add(new TestStatistic(
                        "covariance " + a + " " + b, target.covariance(a, b), x -> (x[a] - meanA) * (x[b] - meanB)));
            }
        }
        return moments;
    }
}
