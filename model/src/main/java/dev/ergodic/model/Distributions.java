package dev.ergodic.model;

/**
 * Every built-in distribution, to be imported with {@code import static dev.ergodic.model.Distributions.*}.
 *
 * <p>Arguments come in Stan's order. Each is a number or an expression: a scalar, or one value for each element. To
 * add a distribution, extend {@link Family}.
 */
public final class Distributions extends DiscreteDistributions {
    private Distributions() {}
}
