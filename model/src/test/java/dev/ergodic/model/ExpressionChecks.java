package dev.ergodic.model;

import static dev.ergodic.model.Distributions.flat;

import java.util.function.Function;

/** Checks an expression of a vector of free parameters, at seeded points. */
final class ExpressionChecks {
    private ExpressionChecks() {}

    /** Returns the density that weighs each element of the expression differently, and bends the sum. */
    static ModelEvaluator density(int dimension, Function<Vec, Expr> expression) {
        return Model.of(m -> {
                    Vec flat = Vec.concat(expression.apply(m.params("x", dimension, flat())));
                    m.factor(flat.times(Vec.of(DerivativeChecks.point(flat.length(), 99)))
                            .sin());
                })
                .evaluator();
    }

    static void assertAllOrders(int dimension, Function<Vec, Expr> expression) {
        ModelEvaluator density = density(dimension, expression);
        for (int seed = 0; seed < 3; seed++) {
            DerivativeChecks.assertAllOrders(density, DerivativeChecks.point(dimension, seed));
        }
    }

    static void assertGradient(int dimension, Function<Vec, Expr> expression) {
        ModelEvaluator density = density(dimension, expression);
        for (int seed = 0; seed < 5; seed++) {
            DerivativeChecks.assertGradient(density, DerivativeChecks.point(dimension, seed));
        }
    }

    /** Checks that two expressions have the same values and gradients. */
    static void assertSame(int dimension, Function<Vec, Expr> actual, Function<Vec, Expr> expected, double tolerance) {
        ModelEvaluator one = density(dimension, actual);
        ModelEvaluator other = density(dimension, expected);
        for (int seed = 0; seed < 3; seed++) {
            double[] x = DerivativeChecks.point(dimension, seed);
            DerivativeChecks.assertClose(one.logDensity(x), other.logDensity(x), tolerance);
            DerivativeChecks.assertClose(
                    DerivativeChecks.gradient(one, x), DerivativeChecks.gradient(other, x), tolerance);
        }
    }

    static void assertValues(Expr constant, double... expected) {
        DerivativeChecks.assertClose(constant.node().values(), expected, 1e-12);
    }
}
