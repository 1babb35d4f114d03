package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.model.Model;
import java.util.stream.IntStream;

/** A model whose evidence and posterior are known: θᵢ ~ N(0, 2²) and yᵢ ~ N(θᵢ, 1). */
record Conjugate(int dimension) {
    Model model() {
        double[] y =
                IntStream.range(0, dimension).mapToDouble(Conjugate::observed).toArray();
        return Model.of(m -> m.observe("y", normal(m.params("theta", dimension, normal(0, 2)), 1), y));
    }

    double logZ() {
        return IntStream.range(0, dimension)
                .mapToDouble(i -> -observed(i) * observed(i) / 10 - Math.log(10 * Math.PI) / 2)
                .sum();
    }

    double meanOfFirst() {
        return 0.8 * observed(0);
    }

    private static double observed(int i) {
        return 3 * Math.cos(i);
    }
}
