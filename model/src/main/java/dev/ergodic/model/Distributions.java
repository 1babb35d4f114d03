package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.family.Mixture;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Every built-in distribution, to be imported with {@code import static dev.ergodic.model.Distributions.*}.
 *
 * <p>Arguments come in Stan's order. Each is a number or an expression: a scalar, or one value for each element. To
 * add a distribution, extend {@link Family}.
 */
public final class Distributions extends MultivariateDistributions {
    private Distributions() {}

    /** Each value comes from {@code first} with probability {@code weight}, else from {@code second}. */
    public static Distribution mixture(Real weight, Distribution first, Distribution second) {
        return Mixture.of(List.of(weight), List.of(first, second));
    }

    /** Each value comes from {@code first} with probability {@code weight}, else from {@code second}. */
    public static Distribution mixture(double weight, Distribution first, Distribution second) {
        return mixture(Real.of(weight), first, second);
    }

    /** Each value comes from component k with probability {@code weights[k]}. */
    public static Distribution mixture(Vec weights, Distribution... components) {
        Require.that(
                weights.length() == components.length,
                "mixture: there are %d weights for %d components (weights that differ by value go in the rows of a matrix)",
                weights.length(),
                components.length);
        return mixture(weights, k -> components[k]);
    }

    /** Each value comes from {@code component.apply(k)} with probability {@code weights[k]}. */
    public static Distribution mixture(Vec weights, IntFunction<Distribution> component) {
        return Mixture.of(
                IntStream.range(0, weights.length()).mapToObj(weights::get).toList(),
                IntStream.range(0, weights.length()).mapToObj(component).toList());
    }

    /** Value i comes from component k with probability {@code weights[i,k]}. */
    public static Distribution mixture(Mat weights, Distribution... components) {
        return Mixture.of(
                IntStream.range(0, weights.columns()).mapToObj(weights::column).toList(), List.of(components));
    }
}
