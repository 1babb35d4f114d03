package dev.ergodic.model;

import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.family.PartlyCensored;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of the likelihood.
 *
 * @param distribution the law of {@code value}, or null if the value is itself a log likelihood
 */
record Observation(String name, @Nullable Distribution distribution, Expr value) {
    /** Starts the name of a statement that the user left without one. */
    static final String UNNAMED = "observation ";

    /** Returns the statement that a value was drawn from a distribution, if that can be so. */
    static Observation checked(String name, Distribution distribution, Expr value) {
        try {
            distribution.checkShape(value.shape());
            String violation = Distribution.violation(name, value, distribution.support());
            if (violation != null) {
                throw new IllegalArgumentException("under " + distribution + ", " + violation);
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("observed \"" + name + "\": " + e.getMessage(), e);
        }
        return new Observation(name, distribution, value);
    }

    /** Returns the name of the array that this is part of. The statements of a loop make one. */
    String arrayName() {
        return isUnnamed() ? "observations" : VariableNames.base(name);
    }

    boolean isUnnamed() {
        return name.startsWith(UNNAMED)
                && name.length() > UNNAMED.length()
                && Character.isDigit(name.charAt(UNNAMED.length()));
    }

    /** Returns whether the value is a number that was drawn, and not a formula, a log likelihood or a censoring limit. */
    boolean isData() {
        return distribution != null && value.node().isConstant() && !(distribution.family() instanceof PartlyCensored);
    }

    Stream<Node> inputs() {
        return Stream.concat(
                        Stream.of(value), distribution == null ? Stream.empty() : distribution.arguments().stream())
                .map(Expr::node);
    }

    /** Returns the log likelihood of each row of data. */
    Node logLikelihood() {
        if (distribution == null) {
            return value.node();
        }
        boolean checked = value.node().isConstant() && distribution.support().isFixed();
        return (checked ? distribution.logDensityInside(value) : distribution.logDensity(value)).node();
    }
}
