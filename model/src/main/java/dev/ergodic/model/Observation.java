package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Node;
import org.jspecify.annotations.Nullable;

/**
 * A part of the likelihood.
 *
 * @param distribution the law of {@code value}, or null if the value is itself a log likelihood
 */
record Observation(String name, @Nullable Distribution distribution, Expr value) {
    /** Returns the log likelihood of each row of data. */
    Node logLikelihood() {
        if (distribution == null) {
            return value.node();
        }
        boolean checked = value.node().isConstant() && distribution.support().isFixed();
        return (checked ? distribution.logDensityInside(value) : distribution.logDensity(value)).node();
    }
}
