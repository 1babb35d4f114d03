package dev.ergodic.model.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.model.Expr;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** The special functions of long arrays, against their scalar forms. */
class PassesTest {
    private static final double[] POINTS = points();

    private static double[] points() {
        SplittableRandom random = new SplittableRandom(1);
        DoubleStream ordinary = random.doubles(2000, -30, 30);
        DoubleStream wide = random.doubles(1000, -40, 40).map(Math::exp);
        DoubleStream edges =
                DoubleStream.of(0, 1, 2, 709.5, 710.4, 1e-300, 1e40, 1e200, Double.POSITIVE_INFINITY, Double.NaN);
        return DoubleStream.concat(ordinary, DoubleStream.concat(wide, edges).flatMap(x -> DoubleStream.of(x, -x)))
                .toArray();
    }

    /** The error is relative to {@code floor} plus the size of the result. */
    private static void assertAgrees(UnaryOperator<Node> function, double floor, double tolerance) {
        double[] together = function.apply(Node.constant(POINTS)).values();
        for (int i = 0; i < POINTS.length; i++) {
            double alone = function.apply(Node.constant(POINTS[i])).values()[0];
            if (Double.isFinite(alone)) {
                assertThat(together[i])
                        .as("at %s", POINTS[i])
                        .isCloseTo(alone, within(tolerance * (floor + Math.abs(alone))));
            } else {
                assertThat(Double.valueOf(together[i])).as("at %s", POINTS[i]).isEqualTo(Double.valueOf(alone));
            }
        }
    }

    @Test
    void gammaFunctions() {
        assertAgrees(Unary.Kind.LOG_GAMMA::of, 1, 2e-14);
        // The scalar form leaves out the term in x below 1e-5.
        assertAgrees(Unary.Kind.DIGAMMA::of, 1, 2e-10);
        for (double n : new double[] {0, 0.5, 3, 70, 1e6}) {
            UnaryOperator<Node> rising =
                    a -> LogRising.of(Expr.of(a), Expr.of(Node.constant(n))).node();
            Node variable = Node.variable(Node.ONE.shape());
            Operation slope = LogRising.VALUE.partial(rising.apply(variable), 0).operation();
            assertAgrees(rising, 1, 2e-14);
            assertAgrees(a -> Node.of(slope, Unary.Kind.ABS.of(a), Node.constant(n + 0.25)), 1e-3, 1e-12);
        }
    }

    /** Rounding x² costs each form up to x²·1e-16 in the far tail. */
    @Test
    void normalFunctions() {
        assertAgrees(Unary.Kind.LOG_NORMAL_CDF::of, 1e-250, 3e-13);
        assertAgrees(x -> Node.of(Special.NORMAL_HAZARD, x), 1e-250, 3e-13);
    }

    @Test
    void hyperbolicFunctions() {
        assertAgrees(Unary.Kind.EXPM1::of, 0, 1e-15);
        assertAgrees(Uncommon.Kind.SINH::of, 0, 1e-15);
        assertAgrees(Uncommon.Kind.COSH::of, 0, 1e-15);
        assertAgrees(Uncommon.Kind.ASINH::of, 0, 1e-15);
    }

    @Test
    void polygammaFunctions() {
        assertAgrees(x -> Node.of(Special.TRIGAMMA, x), 0, 2e-15);
        // At one they are multiples of ζ(2), ζ(3) and ζ(4).
        assertThat(ScalarMath.polygamma(1, 1)).isCloseTo(Math.PI * Math.PI / 6, within(2e-15));
        assertThat(ScalarMath.polygamma(1, 2)).isCloseTo(-2 * 1.2020569031595942, within(4e-15));
        assertThat(ScalarMath.polygamma(1, 3)).isCloseTo(Math.pow(Math.PI, 4) / 15, within(1e-14));
    }

    @Test
    void choicesWithAnyInputsScalar() {
        double[] values = {0, -0.0, 1, -2, Double.NaN, Double.NEGATIVE_INFINITY};
        SplittableRandom random = new SplittableRandom(2);
        for (int trial = 0; trial < 200; trial++) {
            double[][] in = new double[3][];
            for (int k = 0; k < in.length; k++) {
                in[k] = random.ints(random.nextBoolean() ? 1 : 40, 0, values.length)
                        .mapToDouble(i -> values[i])
                        .toArray();
            }
            for (Logic choice : List.of(Logic.LESS, Logic.AT_MOST, Logic.WHERE)) {
                double[] expected = new double[40];
                Arrays.setAll(
                        expected,
                        i -> choice.apply(in[0][i % in[0].length], in[1][i % in[1].length], in[2][i % in[2].length]));
                double[] out = new double[expected.length];
                choice.evaluate(in, out);
                assertThat(out).isEqualTo(expected);
            }
        }
    }

    @Test
    void logComplement() {
        assertAgrees(x -> Node.of(LogComplement.OPERATION, x), 1e-300, 1e-14);
    }
}
