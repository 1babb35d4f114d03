package dev.ergodic.model.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

class ExponentialsTest {
    private static final double[] EDGES = {
        0,
        -0.0,
        1,
        -1,
        -2,
        709.78,
        709.79,
        -745.1,
        -745.2,
        1e300,
        -1e300,
        1e-300,
        Double.MIN_VALUE,
        Double.MIN_NORMAL,
        Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN
    };

    private interface ArrayKernel {
        void apply(double[] x, double[] scratch, double[] out);
    }

    private static void assertWithinThreeUlp(ArrayKernel kernel, DoubleUnaryOperator exact, DoubleStream points) {
        double[] x = DoubleStream.concat(Arrays.stream(EDGES), points).toArray();
        double[] out = new double[x.length];
        kernel.apply(x, new double[x.length], out);
        for (int i = 0; i < x.length; i++) {
            double expected = exact.applyAsDouble(x[i]);
            boolean close = Double.isFinite(expected)
                    ? Math.abs(out[i] - expected) <= 3 * Math.ulp(expected)
                    : Double.compare(out[i], expected) == 0;
            if (!close) {
                assertThat(out[i]).as("at %s", x[i]).isEqualTo(expected);
            }
        }
    }

    private static DoubleStream uniform(double low, double high) {
        return new java.util.SplittableRandom(1).doubles(100_000, low, high);
    }

    @Test
    void exponentialsMatchTheJdkOverTheirWholeRange() {
        assertWithinThreeUlp(Exponentials::exp, StrictMath::exp, uniform(-760, 760));
        assertWithinThreeUlp(Exponentials::exp, StrictMath::exp, uniform(-2, 2));
        assertWithinThreeUlp(Exponentials::decay, x -> StrictMath.exp(-Math.abs(x)), uniform(-760, 760));
    }

    @Test
    void tanhMatchesTheJdkOverItsWholeRange() {
        assertWithinThreeUlp(Exponentials::tanh, StrictMath::tanh, uniform(-25, 25));
        assertWithinThreeUlp(
                Exponentials::tanh, StrictMath::tanh, uniform(-745, 0).map(Math::exp));
        assertWithinThreeUlp(Exponentials::tanh, StrictMath::tanh, uniform(-1, 1));
    }

    @Test
    void logarithmsMatchTheJdkOverTheirWholeRange() {
        assertWithinThreeUlp(
                Exponentials::log, StrictMath::log, uniform(-745, 709).map(Math::exp));
        assertWithinThreeUlp(Exponentials::log, StrictMath::log, uniform(0, 3));
        assertWithinThreeUlp(
                Exponentials::log1p, StrictMath::log1p, uniform(-745, 709).map(Math::exp));
        assertWithinThreeUlp(Exponentials::log1p, StrictMath::log1p, uniform(-1, 3));
    }
}
