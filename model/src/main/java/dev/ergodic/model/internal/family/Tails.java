package dev.ergodic.model.internal.family;

import dev.ergodic.model.Expr;
import dev.ergodic.model.internal.expr.LogIncompleteBeta;
import dev.ergodic.model.internal.expr.LogIncompleteGamma;
import dev.ergodic.model.internal.expr.Node;

/** The logarithms of the incomplete gamma and beta functions, which are behind several CDFs. */
final class Tails {
    private Tails() {}

    static Expr logLowerGamma(Expr logX, Expr shape) {
        return Expr.of(Node.of(LogIncompleteGamma.LOWER, logX.node(), shape.node()));
    }

    static Expr logUpperGamma(Expr logX, Expr shape) {
        return Expr.of(Node.of(LogIncompleteGamma.UPPER, logX.node(), shape.node()));
    }

    static Expr logLowerBeta(Expr logOdds, Expr alpha, Expr beta) {
        return Expr.of(Node.of(LogIncompleteBeta.LOWER, logOdds.node(), alpha.node(), beta.node()));
    }

    static Expr logUpperBeta(Expr logOdds, Expr first, Expr second) {
        return logLowerBeta(logOdds.negate(), second, first);
    }
}
