package dev.ergodic.targets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DerivativesTest {
    private static final String SMOOTH = "dev.ergodic.targets.Catalogue#smooth";

    @ParameterizedTest
    @MethodSource(SMOOTH)
    void eachOrderMatchesFiniteDifferencesOfTheOneBelow(KnownTarget<ThirdOrderLogDensity> target) {
        ThirdOrderLogDensity density = target.evaluator();
        int d = target.dimension();
        double[][] weights = new double[d][d];
        KeyedRandom random = new KeyedRandom(1);
        for (int i = 0; i < d; i++) {
            for (int j = 0; j <= i; j++) {
                weights[i][j] = Variates.normal(random);
                weights[j][i] = weights[i][j];
            }
        }
        for (double[] x : target.draws(25, 2)) {
            double[] gradient = dirty(d);
            double[] alongside = dirty(d);
            double[] third = dirty(d);
            double[][] hessian = Stream.generate(() -> dirty(d)).limit(d).toArray(double[][]::new);
            double value = density.logDensity(x);
            assertThat(density.logDensityAndGradient(x, gradient)).isCloseTo(value, within(1e-10));
            assertThat(density.logDensityAndHessian(x, alongside, hessian)).isCloseTo(value, within(1e-10));
            assertThat(alongside).containsExactly(gradient);
            density.contractThirdDerivatives(x, weights, third);
            for (int k = 0; k < d; k++) {
                double h = 1e-6 * Math.sqrt(target.variance(k));
                assertSlope(gradient[k], density::logDensity, x, k, h);
                assertSlope(third[k], y -> contractedHessian(density, y, weights), x, k, h);
                for (int j = 0; j < d; j++) {
                    int row = j;
                    assertSlope(hessian[j][k], y -> gradientAt(density, y)[row], x, k, h);
                }
            }
        }
    }

    @ParameterizedTest
    @MethodSource(SMOOTH)
    void theOriginAndTheFarTailsGiveNoNaN(KnownTarget<ThirdOrderLogDensity> target) {
        ThirdOrderLogDensity density = target.evaluator();
        double[] x = new double[target.dimension()];
        for (double place : new double[] {0, 300, -300}) {
            Arrays.fill(x, place);
            assertThat(density.logDensity(x)).isFinite();
            assertThat(Vectors.firstNonFinite(gradientAt(density, x))).isEqualTo(-1);
        }
        for (double place : new double[] {1e200, -1e200}) {
            Arrays.fill(x, place);
            assertThat(density.logDensity(x)).isLessThan(-1e100);
        }
    }

    @Test
    void theFunnelsAxisStaysFiniteWhereItsPrecisionOverflows() {
        assertThat(Targets.funnel().evaluator().logDensity(new double[] {0, -800}))
                .isFinite();
    }

    @Test
    void aLongSkewedSeriesDoesNotOverflowItsRunningProduct() {
        double each = Targets.skewed(1).evaluator().logDensity(new double[1]);
        assertThat(Targets.skewed(5000).evaluator().logDensity(new double[5000]))
                .isCloseTo(5000 * each, within(1e-8));
    }

    @ParameterizedTest
    @MethodSource(SMOOTH)
    void evaluationAllocatesNothing(KnownTarget<ThirdOrderLogDensity> target) {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        ThirdOrderLogDensity density = target.evaluator();
        double[] x = target.draws(1, 3)[0];
        double[] vector = new double[x.length];
        double[][] matrix = new double[x.length][x.length];
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 2000; i++) {
            density.logDensity(x);
            density.logDensityAndGradient(x, vector);
            density.logDensityAndHessian(x, vector, matrix);
            density.contractThirdDerivatives(x, matrix, vector);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(8 * 2000);
    }

    @Test
    void minibatchesOfTheRegressionAverageToItsGradient() {
        MinibatchLogDensity density = Targets.regression().evaluator();
        double[] z = {0.7, -1.9};
        double[] estimate = new double[2];
        density.minibatchGradient(z, IntStream.range(0, 1000).toArray(), estimate);
        assertThat(estimate).containsExactly(gradientAt(density, z), within(1e-10));
        // At the mode one row gives N·a·e/50, whose mean square is 400·2.5 in each coordinate.
        double squares = 0;
        for (int row = 0; row < 1000; row++) {
            density.minibatchGradient(new double[2], new int[] {row}, estimate);
            squares += estimate[0] * estimate[0] / 1000;
        }
        assertThat(squares).isCloseTo(1000, within(1e-9));
    }

    private static double[] dirty(int length) {
        return DoubleStream.generate(() -> Double.NaN).limit(length).toArray();
    }

    private static double[] gradientAt(GradientLogDensity density, double[] x) {
        double[] gradient = new double[x.length];
        density.logDensityAndGradient(x, gradient);
        return gradient;
    }

    private static double contractedHessian(HessianLogDensity density, double[] x, double[][] weights) {
        double[][] hessian = new double[x.length][x.length];
        density.logDensityAndHessian(x, new double[x.length], hessian);
        return IntStream.range(0, x.length)
                .mapToDouble(i -> Vectors.dot(hessian[i], weights[i]))
                .sum();
    }

    private static void assertSlope(double slope, ToDoubleFunction<double[]> f, double[] x, int k, double h) {
        double[] moved = x.clone();
        moved[k] = x[k] + h;
        double above = f.applyAsDouble(moved);
        moved[k] = x[k] - h;
        double difference = (above - f.applyAsDouble(moved)) / (2 * h);
        double rounding = 1e-14 * (1 + Math.abs(above)) / h;
        assertThat(slope).isCloseTo(difference, within(1e-5 * (1 + Math.abs(difference)) + rounding));
    }
}
