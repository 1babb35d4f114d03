package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Log CDFs, log densities and their gradients where the probabilities themselves underflow. */
class TailsTest {
    private static final Map<String, Distribution> LAWS = new HashMap<>();

    static {
        for (DistributionsTest.Case c : DistributionsTest.cases()) {
            LAWS.put(c.law().toString(), c.law());
        }
    }

    /** The references come from tails.py, beside the table, which works to 60 digits. */
    @ParameterizedTest
    @CsvFileSource(resources = "tails.csv", numLinesToSkip = 1)
    void matchHighPrecisionValues(
            String name, String arguments, double x, String function, double value, String slopes) {
        Family family = Objects.requireNonNull(LAWS.get(name)).family();
        double[] given = numbers(arguments);
        // Each coordinate is the relative change of an argument.
        ModelEvaluator model = Model.of(m -> {
                    Vec changes = m.params("change", given.length, flat());
                    Expr[] a = new Expr[given.length];
                    for (int k = 0; k < a.length; k++) {
                        boolean whole = family.arguments().get(k).domain() == Bounds.COUNT;
                        a[k] = whole
                                ? Real.of(given[k])
                                : changes.get(k).plus(1).times(given[k]);
                    }
                    Distribution law = family.of(a);
                    Real at = Real.of(x);
                    m.factor(
                            switch (function) {
                                case "cdf" -> law.logCdf(at);
                                case "survival" -> law.logSurvival(at);
                                default -> law.logDensity(at);
                            });
                })
                .evaluator();
        double[] gradient = new double[given.length];
        assertClose(model.logDensityAndGradient(new double[given.length], gradient), value, 1e-11);
        assertClose(gradient, numbers(slopes), 1e-7);
    }

    private static double[] numbers(String text) {
        return Arrays.stream(text.split(" ")).mapToDouble(Double::parseDouble).toArray();
    }

    @Test
    void wildArgumentsNeitherThrowNorGiveAProbabilityAboveOne() {
        double[] wild = {1e-300, 1e-9, 0.5, 1e9, 1e300};
        for (double a : wild) {
            for (double b : wild) {
                for (Distribution law : List.of(
                        gamma(a, b),
                        beta(a, b),
                        studentT(a, 0, b),
                        negativeBinomial(a, b),
                        skewNormal(0, a, b),
                        vonMises(a, b),
                        betaBinomial(9, a, b))) {
                    Vec x = Vec.of(wild);
                    for (double value :
                            Vec.concat(law.logCdf(x), law.logSurvival(x)).node().values()) {
                        assertThat(value > 1e-12).as("%s %s %s", law, a, b).isFalse();
                    }
                }
            }
        }
    }
}
