package dev.ergodic.model.internal.family;

import dev.ergodic.model.Expr;
import dev.ergodic.model.internal.expr.LogIncompleteBeta;
import dev.ergodic.model.internal.expr.LogIncompleteGamma;
import dev.ergodic.model.internal.expr.Node;

/** The logarithms of the tail probabilities that several families share. */
final class Tails {
    /** The exponential of less than this is lost beside one. */
    private static final double NEGLIGIBLE = -40;

    private Tails() {}

    /** Returns log(1 − exp(−H)) from log H: the chance of at least one event under a cumulative hazard H. */
    static Expr logAnyEvent(Expr logHazard) {
        return Expr.where(
                logHazard.lessThan(NEGLIGIBLE),
                logHazard,
                logHazard.exp().negate().log1mExp());
    }

    /** Returns the log chance of a success in some trials, whose number need not be whole. */
    static Expr logAnySuccess(Expr trials, Expr logOdds) {
        Expr logHazard = Expr.where(
                logOdds.lessThan(NEGLIGIBLE), logOdds, logOdds.softplus().log());
        return logAnyEvent(logHazard.plus(trials.log()));
    }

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
