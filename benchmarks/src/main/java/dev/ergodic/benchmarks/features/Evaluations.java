package dev.ergodic.benchmarks.features;

import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.model.Model;
import dev.ergodic.model.ModelBuilder;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Single evaluations of a model, which are what a sampler repeats, and the stuff to write such models with. */
final class Evaluations {
    private Evaluations() {}

    /** Times one gradient of the model that the body writes for a size. */
    static Feature gradient(String name, int size, String unit, BiConsumer<ModelBuilder, Integer> body) {
        return new Feature(name, size, unit, n -> gradient(Model.of(m -> body.accept(m, n))));
    }

    static Feature.Task gradient(Model model) {
        ModelEvaluator evaluator = model.evaluator();
        double[] x = position(model);
        double[] gradient = new double[x.length];
        return () -> finite(evaluator.logDensityAndGradient(x, gradient));
    }

    static Feature.Task hessian(Model model) {
        ModelEvaluator evaluator = model.evaluator();
        double[] x = position(model);
        double[] gradient = new double[x.length];
        double[][] hessian = new double[x.length][x.length];
        return () -> finite(evaluator.logDensityAndHessian(x, gradient, hessian));
    }

    static Feature.Task thirdDerivatives(Model model) {
        ModelEvaluator evaluator = model.evaluator();
        double[] x = position(model);
        double[] result = new double[x.length];
        double[][] weights = covariance(x.length);
        return () -> {
            evaluator.contractThirdDerivatives(x, weights, result);
            return finite(result[0]);
        };
    }

    /** Returns data between -1 and 1, no two alike, so that no rows can be merged. */
    static double[] wave(int length) {
        return IntStream.range(0, length).mapToDouble(i -> Math.sin(i + 1)).toArray();
    }

    /** Returns a dense positive definite matrix. */
    static double[][] covariance(int order) {
        return IntStream.range(0, order)
                .mapToObj(i -> IntStream.range(0, order)
                        .mapToDouble(j -> 1.0 / (1 + Math.abs(i - j)))
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Declares a slope, and returns a linear predictor that differs from row to row. */
    static Vec predictor(ModelBuilder m, int rows) {
        return Vec.of(wave(rows)).times(m.param("slope", normal(0, 0.1)).plus(0.5));
    }

    /** Declares a parameter, and returns a value near 2 that depends on it. */
    static Real positive(ModelBuilder m, String name) {
        return m.param(name, normal(0, 0.1)).exp().plus(1);
    }

    private static double[] position(Model model) {
        return IntStream.range(0, model.dimension())
                .mapToDouble(i -> 0.1 * Math.cos(i))
                .toArray();
    }

    /** A model may give up early on a point that it rejects, and so seem fast. */
    private static double finite(double value) {
        if (!Double.isFinite(value)) {
            throw new IllegalStateException("the model to time gives " + value);
        }
        return value;
    }
}
