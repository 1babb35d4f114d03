package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OperationsTest {
    private record Function1(String name, UnaryOperator<Expr> expression, DoubleUnaryOperator oracle) {
        @Override
        public String toString() {
            return name;
        }
    }

    static List<Function1> functions() {
        return List.of(
                new Function1("negate", Expr::negate, x -> -x),
                new Function1("reciprocal", Expr::reciprocal, x -> 1 / x),
                new Function1("square", Expr::square, x -> x * x),
                new Function1("sqrt", Expr::sqrt, Math::sqrt),
                new Function1("abs", x -> x.minus(0.5).abs(), x -> Math.abs(x - 0.5)),
                new Function1("floor", x -> x.times(3).floor(), x -> Math.floor(3 * x)),
                new Function1("exp", Expr::exp, Math::exp),
                new Function1("expm1", Expr::expm1, Math::expm1),
                new Function1("log", Expr::log, Math::log),
                new Function1("log1p", Expr::log1p, Math::log1p),
                new Function1("log1mExp", x -> x.times(-2).log1mExp(), x -> Math.log(1 - Math.exp(-2 * x))),
                new Function1("logistic", x -> x.minus(0.5).logistic(), x -> 1 / (1 + Math.exp(0.5 - x))),
                new Function1("logit", Expr::logit, x -> Math.log(x / (1 - x))),
                new Function1("softplus", x -> x.minus(0.5).softplus(), x -> Math.log1p(Math.exp(x - 0.5))),
                new Function1("sin", Expr::sin, Math::sin),
                new Function1("cos", Expr::cos, Math::cos),
                new Function1("atan", Expr::atan, Math::atan),
                new Function1("tanh", Expr::tanh, Math::tanh),
                new Function1("logGamma", Expr::logGamma, LogGamma::value),
                new Function1("digamma", Expr::digamma, Digamma::value),
                new Function1(
                        "logNormalCdf",
                        x -> x.minus(0.5).logNormalCdf(),
                        x -> Math.log(NormalDistribution.of(0.5, 1).cumulativeProbability(x))),
                new Function1("pow", x -> x.pow(2.5), x -> Math.pow(x, 2.5)),
                new Function1("min", x -> x.min(0.5), x -> Math.min(x, 0.5)),
                new Function1("max", x -> x.max(0.5), x -> Math.max(x, 0.5)));
    }

    @ParameterizedTest
    @MethodSource("functions")
    void functionsHaveTheRightValuesAndDerivatives(Function1 function) {
        for (int length : new int[] {1, 3, 19}) {
            Model model = Model.of(m -> {
                Vec x = m.params("x", length, uniform(0, 1));
                m.factor(m.record("f", function.expression().apply(x)));
                m.factor(function.expression().apply(x.get(0)).square());
            });
            double[] position = point(length, length);
            double[] values = new double[2 * length];
            model.reporter().report(position, values);
            for (int i = 0; i < length; i++) {
                assertClose(values[length + i], function.oracle().applyAsDouble(values[i]), 1e-13);
            }
            assertAllOrders(model.evaluator(), position);
        }
    }

    @Test
    void arithmeticBroadcastsScalarsOnEitherSide() {
        List<BinaryOperator<Expr>> operators =
                List.of(Expr::plus, Expr::minus, Expr::times, Expr::div, Expr::pow, Expr::min, Expr::max);
        double[] expected = {5, -1, 6, 2.0 / 3, 8, 2, 3};
        for (int k = 0; k < expected.length; k++) {
            for (int shapes = 0; shapes < 4; shapes++) {
                BinaryOperator<Expr> operator = operators.get(k);
                boolean leftIsVector = shapes % 2 == 1;
                boolean rightIsVector = shapes / 2 == 1;
                Model model = Model.of(m -> {
                    Vec a = m.params("a", 2, gamma(2, 1));
                    Vec b = m.params("b", 2, gamma(2, 1));
                    m.factor(m.record("c", operator.apply(leftIsVector ? a : a.get(0), rightIsVector ? b : b.get(1)))
                            .sin());
                });
                double[] values = new double[model.names().size()];
                model.reporter().report(model.positionOf(new double[] {2, 2, 3, 3}), values);
                assertClose(values[values.length - 1], expected[k], 1e-14);
                assertAllOrders(model.evaluator(), point(4, k));
            }
        }
    }

    @Test
    void indexingAndMatrixProductsHaveTheRightValuesAndDerivatives() {
        Model model = Model.of(m -> {
            Mat a = m.params("a", 2, 3, normal(0, 1));
            Vec v = m.params("v", 3, normal(0, 1));
            m.factor(m.record(
                            "all",
                            Vec.concat(
                                    a.times(v),
                                    a.matmul(a.transpose()),
                                    Mat.of(new double[][] {{1, 0, 2}, {0, -1, 1}})
                                            .times(v),
                                    a.row(1).dot(v),
                                    a.column(2),
                                    a.get(1, 0),
                                    v.at(new int[] {2, 2, 0}),
                                    v.slice(1, 3).mean(),
                                    Mat.ofColumns(v, a.row(0)).row(2),
                                    Vec.of(v.get(1).times(2), v.get(0).times(3))))
                    .sin());
        });
        double[] values = new double[model.names().size()];
        model.reporter().report(new double[] {1, 2, 3, 4, 5, 6, 7, 8, 9}, values);
        assertThat(Arrays.copyOfRange(values, 9, values.length))
                .containsExactly(50, 122, 14, 32, 32, 77, 25, 1, 122, 3, 6, 4, 9, 9, 7, 8.5, 9, 3, 16, 21);
        assertAllOrders(model.evaluator(), point(9, 1));
    }

    @Test
    void theVectorExponentialIsAccurateEverywhere() {
        double[] x = DoubleStream.concat(
                        new java.util.SplittableRandom(1).doubles(100_000, -750, 720),
                        DoubleStream.of(0, 1e-300, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY))
                .toArray();
        double[] actual = Vec.of(x).exp().node().values();
        for (int i = 0; i < x.length; i++) {
            double expected = Math.exp(x[i]);
            assertThat(actual[i] == expected || Math.abs(actual[i] - expected) <= 3 * Math.ulp(expected))
                    .as("exp(%s)", x[i])
                    .isTrue();
        }
    }

    @Test
    void aBranchThatIsNotTakenLeavesTheGradientAlone() {
        ModelEvaluator density = Model.of(m -> {
                    Real x = m.param("x", flat());
                    m.factor(Expr.where(
                            x.greaterThan(0),
                            x.sqrt().times(x.log()),
                            x.square().times(-2)));
                })
                .evaluator();
        assertThat(gradient(density, new double[] {-1})).containsExactly(4);
        assertAllOrders(density, new double[] {-1});
        assertAllOrders(density, new double[] {2});
    }

    @Test
    void aUsersFunctionBringsItsOwnGradientButNoHessian() {
        Model model = Model.of(m -> {
            Vec v = m.params("v", 3, normal(0, 1));
            m.factor(new Stretch().of(m.param("s", normal(0, 1)), v).sin());
        });
        assertGradient(model.evaluator(), point(4, 1));
        assertThat(model.gradientIsTrusted()).isFalse();
        assertThatThrownBy(() -> model.evaluator().logDensityAndHessian(new double[4], new double[4], new double[4][4]))
                .hasMessageContaining("stretch");
    }

    private static final class Stretch implements ArrayFunction, ArrayFunction.Evaluation {
        @Override
        public String name() {
            return "stretch";
        }

        @Override
        public Shape shape(Shape[] arguments) {
            return arguments[1];
        }

        @Override
        public Evaluation evaluation(Shape[] arguments) {
            return this;
        }

        @Override
        public void forward(double[][] arguments, double[] result) {
            Arrays.setAll(result, i -> arguments[0][0] * arguments[1][i]);
        }

        @Override
        public void reverse(double[][] arguments, double[] result, double[] adjoint, double[][] adjoints) {
            adjoints[0][0] += Vectors.dot(adjoint, arguments[1]);
            Vectors.addScaled(adjoints[1], arguments[0][0], adjoint);
        }
    }
}
