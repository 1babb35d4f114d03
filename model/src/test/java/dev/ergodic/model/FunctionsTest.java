package dev.ergodic.model;

import static dev.ergodic.model.ExpressionChecks.assertAllOrders;
import static dev.ergodic.model.ExpressionChecks.assertSame;
import static dev.ergodic.model.ExpressionChecks.assertValues;

import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class FunctionsTest {
    @Test
    void derivativesOfEveryOrderMatchDifferences() {
        List<UnaryOperator<Vec>> functions = List.of(
                Vec::tan,
                Vec::asin,
                Vec::acos,
                Vec::sinh,
                Vec::cosh,
                Vec::asinh,
                Vec::erf,
                Vec::erfc,
                Vec::normalCdf,
                Vec::logLogistic,
                Vec::ceil,
                Vec::round,
                Vec::sign,
                x -> x.plus(2).log10(),
                x -> x.plus(2).cbrt(),
                x -> x.plus(2).trigamma(),
                x -> x.logistic().normalQuantile(),
                x -> (Vec) x.atan2(x.reverse().plus(0.1)),
                x -> (Vec) x.plus(2).logBeta(x.reverse().exp()),
                x -> (Vec) x.plus(9).logChoose(x.reverse().exp()),
                x -> (Vec) x.plus(3).logDiffExp(x.reverse()),
                x -> Vec.where(x.greaterThan(0), x.sqrt(), x.max(x.get(0).sin())));
        for (UnaryOperator<Vec> function : functions) {
            assertAllOrders(2, x -> function.apply(x.times(0.8)));
        }
    }

    @Test
    void valuesMatchKnownOnes() {
        Real half = Real.of(0.5);
        assertValues(
                Vec.of(half.tan(), half.asin(), half.acos(), half.sinh(), half.cosh()),
                Math.tan(0.5),
                Math.PI / 6,
                Math.PI / 3,
                Math.sinh(0.5),
                Math.cosh(0.5));
        assertValues(Vec.of(-1e-9, 3, -500).sinh().asinh().div(Vec.of(-1e-9, 3, -500)), 1, 1, 1);
        assertValues(Vec.of(half.erf(), half.erfc()), 0.5204998778130465, 0.4795001221869535);
        assertValues(Vec.of(-30.0, -1, 2).normalCdf().normalQuantile(), -30, -1, 2);
        assertValues(Real.of(0.975).normalQuantile(), 1.959963984540054);
        assertValues(Vec.of(-1000.0, 0).logLogistic(), -1000, -Math.log(2));
        assertValues(Vec.concat(Vec.of(-1.5, 0.4, 2.5).round(), half.ceil(), half.sign()), -2, 0, 3, 1, 1);
        assertValues(
                Vec.of(Real.of(1000).log10(), Real.of(-8).cbrt(), Real.of(1).trigamma()), 3, -2, Math.PI * Math.PI / 6);
        assertValues(half.atan2(Real.of(-0.5)), 0.75 * Math.PI);
        assertValues(Real.of(2).logBeta(Real.of(3)), -Math.log(12));
        assertValues(Real.of(5).logChoose(Real.of(2)), Math.log(10));
        assertValues(Real.of(1000 + Math.log(3)).logDiffExp(Real.of(1000)), 1000 + Math.log(2));
    }

    @Test
    void javaCodeMatchesTheSameFormula() {
        assertSame(
                3,
                x -> JavaFunctions.elementwise("cube", x.exp(), v -> v * v * v, v -> 3 * v * v),
                x -> x.times(3).exp(),
                1e-12);
        assertSame(
                2,
                x -> JavaFunctions.scalar("product", x.sin(), (v, gradient) -> {
                    gradient[0] += v[1];
                    gradient[1] += v[0];
                    return v[0] * v[1];
                }),
                x -> x.get(0).sin().times(x.get(1).sin()),
                1e-12);
    }
}
