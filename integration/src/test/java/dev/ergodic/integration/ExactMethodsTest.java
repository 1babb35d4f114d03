package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.diagnostics.ChainAnalysis;
import dev.ergodic.targets.CheckReport;
import dev.ergodic.targets.Targets;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** Checks each of {@link ExactMethods}. {@code -Dmethods=Nuts,Slice} picks those whose names start so. */
class ExactMethodsTest {
    private static final int SLOW_FACTOR = 4;
    private static final int BATCH = 500;

    /** The false-alarm rate is 1e-5 for each method and dimension. */
    @TestFactory
    Stream<DynamicTest> passesSamplerCheck() {
        return checks(1, 1);
    }

    @TestFactory
    @Tag("slow")
    Stream<DynamicTest> passesALongerSamplerCheck() {
        return checks(SLOW_FACTOR, 2);
    }

    /** Three comparisons at 4 standard errors: the false-alarm rate is 2e-4 for each kernel. */
    @TestFactory
    @Tag("slow")
    Stream<DynamicTest> hasNoSlightBiasInMillionsOfDraws() {
        return methods()
                .flatMap(method -> IntStream.range(0, method.kernels().size())
                        .mapToObj(i -> test(
                                method.name() + (i == 0 ? "" : ", large step"),
                                () -> assertUnbiased(
                                        method.name(), method.kernels().get(i), method.biasDraws()))));
    }

    private static Stream<DynamicTest> checks(int factor, long seed) {
        return methods()
                .flatMap(method -> IntStream.of(2, 20)
                        .mapToObj(dimension -> test(method.name() + ", d = " + dimension, () -> {
                            CheckReport report = method.check()
                                    .apply(dimension)
                                    .steps(factor * method.steps())
                                    .seed(seed)
                                    .run();
                            assertThat(report.passed())
                                    .withFailMessage("%s: %s", method.name(), report)
                                    .isTrue();
                        })));
    }

    private static DynamicTest test(String name, Runnable body) {
        return DynamicTest.dynamicTest(name, body::run);
    }

    private static Stream<ExactMethod> methods() {
        List<String> wanted = List.of(System.getProperty("methods", "").split(",", -1));
        return ExactMethods.all().stream().filter(method -> wanted.stream().anyMatch(method.name()::startsWith));
    }

    private static void assertUnbiased(String name, ChainSampler<? super ThirdOrderLogDensity> sampler, int draws) {
        double correlation = 0.6;
        Chains chains = Sampling.of(Targets.correlatedGaussian(new double[2], new double[] {1, 3}, correlation))
                .using(sampler)
                .draws(draws / 4)
                .seed(3)
                .run();
        double[][] x = chains.values("x[0]");
        double[][] y = chains.values("x[1]");
        // Batch means of what each draw adds, to first order, to the error of the two variances and the correlation.
        int batches = chains.drawCount() / BATCH;
        double[][][] errors = new double[3][chains.chainCount()][batches];
        for (int chain = 0; chain < x.length; chain++) {
            for (int i = 0; i < batches * BATCH; i++) {
                double u = x[chain][i];
                double v = y[chain][i] / 3;
                errors[0][chain][i / BATCH] += (u * u - 1) / BATCH;
                errors[1][chain][i / BATCH] += (v * v - 1) / BATCH;
                errors[2][chain][i / BATCH] += (u * v - correlation * (u * u + v * v) / 2) / BATCH;
            }
        }
        List<String> quantities = List.of("variance of x", "variance of y", "correlation");
        for (int k = 0; k < errors.length; k++) {
            ChainAnalysis error = ChainAnalysis.of(errors[k]);
            assertThat(error.mcseMean())
                    .as("%s: MCSE of the %s", name, quantities.get(k))
                    .isLessThan(0.01);
            assertThat(error.mean())
                    .as("%s: error in the %s", name, quantities.get(k))
                    .isCloseTo(0, within(4 * error.mcseMean()));
        }
    }
}
