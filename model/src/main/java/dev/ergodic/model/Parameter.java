package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Node;
import java.util.List;

/** A declared parameter: its coordinates, which start at {@code offset} in a position, and the value that they map to. */
record Parameter(
        String name, Distribution prior, Constraint constraint, Node free, int offset, Expr value, Expr logJacobian) {
    /** Returns the terms that this parameter adds to the log prior of a position. */
    List<Node> priorTerms() {
        return List.of(logPrior(), logJacobian.node());
    }

    /** Returns the log prior of the value, in natural units. */
    Node logPrior() {
        return prior.logDensityInside(value).node();
    }
}
